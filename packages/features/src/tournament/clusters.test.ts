import { begin } from "@ceteris/engine";
import { expect, it } from "vitest";
import { checkTournament } from "./check";
import { standingsOf } from "./standings";
import { tableOf } from "./table";

it("counts a tournament's deals once for each cluster, and keeps them all", () => {
  const entrants = ["A", "B"].map((name) => ({ name, model: `a/${name}` }));
  const spec = checkTournament({ name: "t", entrants, deals: 12 });
  const standings = (clusterOf) =>
    standingsOf(
      spec,
      Array.from({ length: 48 }, (_, at) => ({
        number: at + 1,
        cluster: clusterOf(at),
        seats: begin(tableOf(spec, at + 1).deal).transcript.seats,
        result: { winners: [spec.lineUps[at % 4].wolves === "B" ? "wolves" : "village"] },
      })),
    );
  const wolves = ({ differences }) => differences.find(({ group }) => group === "wolves");
  expect(wolves(standings((at) => at + 1))).toMatchObject({ estimate: 1, p: 2 / 2 ** 12, deals: 12, clusters: 12 });
  const copied = standings((at) => (at % 8) + 1);
  expect(copied).toMatchObject({ deals: 12, clusters: 2 });
  expect(wolves(copied)).toMatchObject({ estimate: 1, p: 0.5, ci: null, deals: 12, clusters: 2 });
  const rate = copied.rates.find(({ entrant, group }) => entrant === "B" && group === "wolves");
  expect(rate).toMatchObject({ games: 24, ci: [expect.closeTo(Math.sqrt(0.025)), 1] });
});
