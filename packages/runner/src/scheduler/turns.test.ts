import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it } from "vitest";
import { turns } from "./turns";

const upTo = (count) => Array.from({ length: count }, (_, n) => n);

it("runs all work in order, five at most, though some of it fails", async () => {
  const inTurn = turns(5);
  const seen = { started: [], running: 0, most: 0 };
  const work = async (n) => {
    seen.started.push(n);
    seen.most = Math.max(seen.most, ++seen.running);
    await nextTurn();
    seen.running -= 1;
    if (n % 4 === 0) throw new Error("failed");
  };
  await Promise.allSettled(upTo(23).map((n) => inTurn(() => work(n))));
  expect(seen).toEqual({ started: upTo(23), running: 0, most: 5 });
});
