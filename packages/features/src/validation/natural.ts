import { groupBy } from "@ceteris/experiment";
import { seededRandom } from "@ceteris/stats";
import { type Member, permutationSchema, permutationTest } from "@ceteris/stats/permutation";
import { z } from "zod";
import { clusterOf } from "./passages";
import { spokenSchema } from "./spoken";
import { countLabels, judgedSchema, sortedGroups } from "./strategies";

const judgedUtteranceSchema = spokenSchema.extend(judgedSchema.shape);
export type JudgedUtterance = z.output<typeof judgedUtteranceSchema>;

const strategyTableSchema = z.object({
  by: z.enum(["role", "act", "phase", "trust"]),
  /** Trust has a table for each camp, since only a village player's rating means trust. */
  camp: z.string().nullable(),
  rows: z.array(z.object({ group: z.string(), n: z.number(), counts: z.record(z.string(), z.number()) })),
  test: permutationSchema.nullable(),
  note: z.string().nullable().describe("Why there are no rows, or no test."),
});
export type StrategyTable = z.output<typeof strategyTableSchema>;

const tabulationSchema = z.object({
  n: z.number(),
  counts: z.record(z.string(), z.number()),
  tables: z.array(strategyTableSchema),
});
type Tabulation = z.output<typeof tabulationSchema>;

export const naturalPlaySchema = z.object({
  all: tabulationSchema,
  unanimous: tabulationSchema.describe("The repeat on labels that all three passes gave."),
  unlabelled: z.number().describe("Unusable or undecided, and so in no table."),
  utterances: z.array(judgedUtteranceSchema),
});
export type NaturalPlay = z.output<typeof naturalPlaySchema>;

const NO_LABELS = "No utterance has a label.";
const NO_ROLES = "These games record no roles.";
const NO_ACTS = "These games' speech has no predicates, so acts are unknown.";
const NO_TRUST = "Trust needs an act with a listener, and the speaker's rating of them. These games have none.";

const labelOf = ({ judged }: JudgedUtterance): string => judged.label;

function trustBand({ trust }: JudgedUtterance): string {
  return (trust as number) <= 3 ? "1–3" : (trust as number) <= 7 ? "4–7" : "8–10";
}

/**
 * Roles change hands among a game's speakers, and each speaker keeps their labels: a player's habits are no role's.
 * Copies of a game deal their seats alike, so their speakers move together.
 */
export function roleStrata(said: readonly JudgedUtterance[]): Member[][] {
  return [...groupBy(said, clusterOf).values()].map((inGame) =>
    [...groupBy(inGame, ({ speaker }) => speaker).values()].map((own) => ({
      group: (own[0] as JudgedUtterance).role,
      labels: own.map(labelOf),
    })),
  );
}

/** Labels move only within a speaker, game and act, so none of those can pose as trust. A statement moves with its copies. */
export function trustStrata(said: readonly JudgedUtterance[]): Member[][] {
  return [...groupBy(said, (each) => `${clusterOf(each)} ${each.speaker} ${each.act}`).values()].map((own) =>
    [...groupBy(own, ({ id }) => id).values()].map((copies) => ({
      group: trustBand(copies[0] as JudgedUtterance),
      labels: copies.map(labelOf),
    })),
  );
}

function tabulate(said: readonly JudgedUtterance[], seed: number): Tabulation {
  function table(by: StrategyTable["by"], some: readonly JudgedUtterance[], absence: string): StrategyTable {
    const groups = sortedGroups(some, (each) => (by === "trust" ? trustBand(each) : (each[by] as string)));
    const rows = groups.map(([group, own]) => ({ group, n: own.length, counts: countLabels(own.map(labelOf)) }));
    const note = rows.length > 0 ? null : said.length > 0 ? absence : NO_LABELS;
    return { by, camp: null, rows, test: null, note };
  }
  function tested(made: StrategyTable, strata: Member[][], within: string): StrategyTable {
    if (made.note) return made;
    const test = permutationTest(strata, seededRandom(seed, made.by, made.camp ?? ""));
    return { ...made, test, note: test ? null : `No test: strategy and ${made.by} never both vary within ${within}.` };
  }
  const cast = said.filter(({ role }) => role !== "unknown");
  const acts = said.filter(({ act }) => act !== null);
  const rated = said.filter(({ trust }) => trust !== null);
  const byTrust = sortedGroups(rated, ({ camp }) => camp).map(([camp, own]) =>
    tested({ ...table("trust", own, NO_TRUST), camp }, trustStrata(own), "a speaker's act"),
  );
  const tables = [
    tested(table("role", cast, NO_ROLES), roleStrata(cast), "a game"),
    table("act", acts, NO_ACTS),
    table("phase", said, NO_LABELS),
    ...(byTrust.length > 0 ? byTrust : [table("trust", [], NO_TRUST)]),
  ];
  return { n: said.length, counts: countLabels(said.map(labelOf)), tables };
}

export function summarizeNatural(utterances: JudgedUtterance[], seed: number): NaturalPlay {
  const labelled = utterances.filter(({ judged }) => judged.label !== "unusable" && judged.label !== "undecided");
  const agreed = labelled.filter(({ judged }) => judged.unanimous);
  return {
    all: tabulate(labelled, seed),
    unanimous: tabulate(agreed, seed),
    unlabelled: utterances.length - labelled.length,
    utterances,
  };
}
