import { availableParallelism } from "node:os";
import { stopThreads } from "@ceteris/runner";
import { afterAll, expect, it } from "vitest";
import { checkTournament } from "./check";
import { tournamentEstimate } from "./estimate";

afterAll(stopThreads);

it("answers the tasks that wait behind one whose client goes just as it ends", async () => {
  const spec = checkTournament({ name: "sides", game: "onuw", deals: 1, entrants: [{ model: "sim/fair" }] });
  const estimate = (signal?: AbortSignal) => tournamentEstimate.inThread([spec], signal);
  const expected = await estimate();
  const client = new AbortController();
  const gone = estimate(client.signal).catch((error) => error.message);
  // More than the pool has threads.
  const waiting = Array.from({ length: availableParallelism() + 4 }, () => estimate());
  // The first task ends while this thread is held, so its answer is still unread when it is given up.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
  client.abort();
  expect(await Promise.all(waiting)).toEqual(Array(waiting.length).fill(expected));
  expect(await gone).toBe("The computation was stopped.");
});
