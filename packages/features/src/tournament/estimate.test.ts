import { playThrough } from "@ceteris/agents";
import { begin } from "@ceteris/engine";
import { agentFor, branchName, Meter, simulatedAskers } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { checkTournament } from "./check";
import { estimateTournament } from "./estimate";
import { tableOf } from "./table";

const PRICE = { input: 1, output: 4 };
const tournament = (settings) =>
  checkTournament({
    name: "t",
    entrants: [{ model: "lab/a" }, { model: "lab/b" }],
    prices: { "lab/a": PRICE, "lab/b": PRICE },
    ...settings,
  });

it("gives one deal a wider range of cost than ten, and counts only its own games", async () => {
  const [one, ten] = await Promise.all(
    [1, 10].map((deals) => estimateTournament(tournament({ deals, entrants: [{ model: "lab/a" }] }))),
  );
  const width = ({ costUsd }) => costUsd.high / costUsd.low;
  expect(width(one)).toBeGreaterThan(width(ten));
  expect(one.calls).toBeLessThan(ten.calls / 5);
});

it("holds the uncached cost of whole tournaments, though the games of a deal are alike", async () => {
  for (let seed = 1; seed <= 5; seed++) {
    const spec = tournament({ game: "sotopia", judge: "lab/a", deals: 20, seed });
    const meter = new Meter(spec);
    const askers = simulatedAskers(seed + 1000, 0, (question, answer) => meter.count(question, answer));
    for (let number = 1; number <= spec.games; number++) {
      const { deal, cast } = tableOf(spec, number);
      await playThrough(begin(deal), Number.POSITIVE_INFINITY, agentFor(spec, deal, askers(branchName(number)), cast));
    }
    const { costUsd } = await estimateTournament(spec);
    expect(costUsd.high).toBeGreaterThan(meter.estimate([], "all").costUsd.high);
  }
});
