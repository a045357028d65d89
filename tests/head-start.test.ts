import { expect, it } from "vitest";
import { afterFile } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { startStandIn } from "./stand-in/server";

const standIn = await startStandIn({ latencyMs: 20, seed: "head start" });
afterFile(standIn.close);
const lab = await testLab({ STANDIN_BASE_URL: standIn.url });

const player = "standin/any";
const WHO = ["Ann", "Bea"].map((name) => ({ name, speakerName: name }));
const STUDY = { games: 1, options: { maxDays: 1 }, arms: ["range.low"], controls: 1, models: { player } };

it.each([
  ["plain", { options: { maxDays: 2, maxUtterances: 2 }, arms: ["range.low", "politeness.trust_bald"] }],
  ["others", { flip: "flip_others", trait: true, options: { maxDays: 1, talkRounds: 2, werewolves: 1, villagers: 2 } }],
  ["listeners", { replay: "probe", models: { player, listeners: [player, "standin/other"] }, factors: { who: WHO } }],
  ["avalon", { game: "avalon", options: {}, replay: "probe", arms: [{ name: "so", prefix: "So, " }] }],
])(
  "begins replays before their baseline's round ends, and uses every call that it paid for: %s",
  async (name, design) => {
    const before = standIn.stats.answered;
    const { status, counts } = await lab.run({ ...STUDY, name, ...design });
    expect(status).toBe("done");
    // Transactions are numbered in the order in which they began.
    const [found] = await lab.services.database.query(
      `WITH run AS (SELECT id FROM runs WHERE name = $1), own AS (SELECT xmin, branch FROM calls WHERE run_id = (TABLE run))
     SELECT (SELECT min(xmin::text::int) FROM own WHERE branch LIKE 'g1/%') AS "firstCall",
       (SELECT min(xmin::text::int) FROM units WHERE run_id = (TABLE run)) AS "firstUnit",
       (SELECT count(*)::int FROM own WHERE branch LIKE 'g1/%') AS paid,
       (SELECT sum(calls)::int FROM replays WHERE run_id = (TABLE run)) AS used,
       (SELECT sum(failures)::int FROM replays WHERE run_id = (TABLE run)) AS failures`,
      [name],
    );
    expect(found.firstCall).toBeLessThan(found.firstUnit);
    expect(found).toMatchObject({ paid: found.used, failures: 0 });
    expect(standIn.stats.answered - before).toBe(counts.modelCalls);
  },
);
