import { seededRandom } from "@ceteris/stats";
import { permutationTest } from "@ceteris/stats/permutation";
import { describe, expect, it } from "vitest";
import { roleStrata, summarizeNatural, trustStrata } from "./natural";
import { utterancesToLabel } from "./spoken";
import { imported, judgement, played, talk } from "./validation.fixture";

const ROLES = ["werewolf", "werewolf", "seer", "villager", "villager"];

/**
 * Each speaker has a habit, which also sets how far they trust, and questions are both politer and put to the less
 * trusted. So role and trust look associated with strategy to any test that ignores speakers or acts.
 */
function play(seed, games, lift = (_) => 0) {
  const random = seededRandom(seed);
  return Array.from({ length: games }, (_, game) =>
    ROLES.flatMap((role, seat) => {
      const habit = random.float();
      return Array.from({ length: 8 }, (_, turn) => {
        const act = turn % 2 ? "question" : "estimate";
        const trust = Math.min(10, random.integer(1, 5) + Math.round(3 * habit) + (act === "estimate" ? 2 : 0));
        const said = {
          game,
          id: `s${8 * seat + turn}`,
          speaker: `P${seat}`,
          role,
          camp: "village",
          phase: "talk",
          act,
          trust,
        };
        const polite = random.float() < 0.5 * habit ** 2 + (act === "question" ? 0.15 : 0) + lift(said);
        return { ...said, judged: judgement(polite ? "positive" : "bald") };
      });
    }),
  ).flat();
}

it("moves a game's copies together, so that they add nothing to a test", () => {
  const once = play("copies", 2, ({ role }) => (role === "seer" ? 0.3 : 0));
  const copies = [0, 2, 4, 6].flatMap((by) =>
    once.map((said) => ({ ...said, game: said.game + by, cluster: said.game })),
  );
  for (const strata of [roleStrata, trustStrata])
    expect(permutationTest(strata(copies), seededRandom(1)).p).toBe(permutationTest(strata(once), seededRandom(1)).p);
});

function shuffled(said, seed) {
  const labels = seededRandom(seed, "labels").shuffle(said.map(({ judged }) => judged));
  return said.map((each, index) => ({ ...each, judged: labels[index] }));
}

/** How many of 300 studies give p ≤ .05. A true level of 5% gives from 5 to 27, 998 times in 1,000. */
function alarms(strataOf, study) {
  const ps = Array.from({ length: 300 }, (_, seed) => permutationTest(strataOf(study(seed)), seededRandom(seed), 39).p);
  return ps.filter((p) => p <= 0.05).length;
}

const byRole = ({ role }) => (role === "werewolf" ? 0.3 : 0);
const byTrust = ({ trust }) => (trust > 7 ? 0.4 : 0);
const tableOf = (tabulation, by) => tabulation.tables.find((table) => table.by === by);

describe.each([
  ["role", roleStrata, byRole],
  ["trust", trustStrata, byTrust],
])("the test of %s", (by, strataOf, lift) => {
  it.each([
    ["once labels are shuffled", (seed) => shuffled(play(seed, 6, lift), seed)],
    ["among speakers with habits of their own", (seed) => play(seed, 6)],
  ])("holds its level %s", (_, study) => {
    const count = alarms(strataOf, study);
    expect(count).toBeGreaterThanOrEqual(5);
    expect(count).toBeLessThanOrEqual(27);
  });

  it("finds a planted association, in 10,000 permutations", () => {
    const { test } = tableOf(summarizeNatural(play(1, 14, lift), 1).all, by);
    expect(test.draws).toBe(10_000);
    expect(test.p).toBeLessThan(0.01);
  });
});

describe("natural play", () => {
  it("would raise false alarms if a speaker's utterances counted as independent", () => {
    const loose = (said) => [said.map(({ role, judged }) => ({ group: role, labels: [judged.label] }))];
    expect(alarms(loose, (seed) => play(seed, 6))).toBeGreaterThan(27);
  });

  it("is tabulated by trust for each camp, and again on unanimous labels", () => {
    const row = (trust, camp, label, unanimous) => ({
      ...play(1, 1)[0],
      trust,
      camp,
      judged: judgement(label, unanimous),
    });
    const { all, unanimous, unlabelled } = summarizeNatural(
      [
        ...[3, 4, 7, 8].map((trust) => row(trust, "village", "bald", trust > 3)),
        row(10, "wolves", "mixed", false),
        row(null, "village", "bald", true),
        row(5, "village", "undecided", false),
      ],
      1,
    );
    const bands = ({ tables }) =>
      tables
        .filter(({ by }) => by === "trust")
        .map(({ camp, rows }) => [camp, ...rows.map(({ group, n }) => `${group}: ${n}`)]);
    expect(bands(all)).toEqual([
      ["village", "1–3: 1", "4–7: 2", "8–10: 1"],
      ["wolves", "8–10: 1"],
    ]);
    expect(bands(unanimous)).toEqual([["village", "4–7: 2", "8–10: 1"]]);
    expect([all.counts, unanimous.n, unlabelled]).toEqual([{ bald: 5, mixed: 1 }, 4, 1]);
    expect(tableOf(all, "trust")).toMatchObject({ test: null, note: expect.stringContaining("never both vary") });
  });

  it("takes five acts of Werewolf, with the speaker's rating of the listener at the time", async () => {
    const { games, actOf } = await played({ games: 2, arms: ["range.low"] });
    const { kept } = utterancesToLabel(games, actOf);
    expect(["estimate", "question", "agree", "disagree", "recommend_action"]).toEqual(
      expect.arrayContaining([...new Set(kept.map(({ act }) => act))]),
    );
    const reads = kept.filter(({ act, phase }) => act === "estimate" && phase === "talk");
    expect(reads.length).toBeGreaterThan(10);
    for (const { game, id, speaker, trust } of reads) {
      const { events } = games[game - 1].transcript;
      const { round, predicate } = events.find((event) => event.type === "meant" && event.id === id);
      const earlier = events.filter(
        (event) =>
          event.round === round - 1 ||
          (event.round === round && event.position < events.find((said) => said.id === id).position),
      );
      const { scores } = earlier.findLast((event) => event.type === "rated" && event.seat === speaker);
      expect(trust).toBe(scores[predicate.target]);
    }
  });

  it("takes all the public English of an imported game, and says which tables it can't make", () => {
    const game = talk(
      ["P1", "Vote P2."],
      ["P2", "No"],
      ["P2", "私は村人です。"],
      ["P1", "Kill P2.", ["P1"]],
      ["P2", "Why me?"],
    );
    const { kept, notes } = utterancesToLabel(imported(game).games, undefined);
    expect(kept.map(({ id }) => id)).toEqual(["s1", "s5"]);
    expect(notes).toEqual([expect.stringMatching(/too short.* 1 of 4/), expect.stringMatching(/English: 1 of 4/)]);
    const { all } = summarizeNatural(
      kept.map((each) => ({ ...each, judged: judgement("bald") })),
      1,
    );
    expect(tableOf(all, "role").rows).toHaveLength(2);
    expect(tableOf(all, "act")).toMatchObject({ rows: [], note: expect.stringContaining("no predicates") });
    expect(tableOf(all, "trust")).toMatchObject({ rows: [], test: null, note: expect.stringContaining("rating") });
  });
});
