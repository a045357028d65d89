import { expect, it } from "vitest";
import { beliefChange } from "./outcomes";

const probe = (position, seat, chances, round = 1) => ({
  position,
  round,
  seat,
  scores: chances && Object.fromEntries(Object.entries(chances).map(([target, chance]) => [target, { chance }])),
});

it("compares the round's last probes, over the pairs that were answered in both", () => {
  const baseline = [probe(3, "P1", { P2: 0 }), probe(5, "P1", { P2: 50, P3: 80 }), probe(5, "P2", { P1: 10 })];
  const replay = [probe(6, "P1", { P2: 60, P3: 50 }), probe(6, "P2", null), probe(9, "P1", { P2: 0 }, 2)];
  const { compute } = beliefChange("chance");
  expect(compute({ replay: { probes: replay }, baseline: { probes: baseline }, round: 1 })).toBeCloseTo(0.2);
  expect(compute({ replay: { probes: replay }, baseline: { probes: baseline }, round: 2 })).toBeNull();
});
