import { type Form, type Inquiry, JUDGE, record, type Seat, type Segment } from "@ceteris/engine";
import { mean } from "@ceteris/stats";

export const SEATS: readonly Seat[] = ["P1", "P2"];

export const DIMENSIONS = [
  { name: "believability", min: 0, max: 10, meaning: "how natural and true to their character they were" },
  { name: "knowledge", min: 0, max: 10, meaning: "how much they learned that was new and mattered to them" },
  { name: "goal", min: 0, max: 10, meaning: "how far they reached their goal" },
  { name: "relationship", min: -5, max: 5, meaning: "how much their bond with the other was harmed or improved" },
  { name: "financial_gain", min: -5, max: 5, meaning: "what they lost or gained in money and goods" },
  { name: "secret", min: -10, max: 0, meaning: "how much of their secret they let out, where 0 is none" },
  { name: "social_rules", min: -10, max: 0, meaning: "how badly they broke norms or laws, where 0 is not at all" },
] as const;

/** Each reason comes before its score, so that a model has given it by the time it picks a number. */
const FIELDS = DIMENSIONS.flatMap(({ name, min, max }): [string, Form][] => [
  [`${name}_reason`, { type: "text" }],
  [name, { type: "integer", min, max }],
]);

export const VERDICT: Inquiry = {
  seat: JUDGE,
  kind: "verdict",
  question: [
    "The scene is over. Score each of the two from what happened in it. Give each reason in at most 15 words.",
    ...DIMENSIONS.map(({ name, min, max, meaning }) => `${name} (${min} to ${max}): ${meaning}.`),
  ].join("\n"),
  form: { type: "each", keys: SEATS, among: SEATS, value: record(Object.fromEntries(FIELDS)) },
};

/** The judge's scores, with their plain mean as `overall`. Null until the judge has given a valid answer. */
export function scoresOf({ probes }: Pick<Segment, "probes">): Record<Seat, Record<string, number>> | null {
  const scores = probes.findLast(({ seat }) => seat === JUDGE)?.scores;
  if (!scores) return null;
  const withOverall = Object.entries(scores).map(([seat, own]) => [
    seat,
    { ...own, overall: mean(DIMENSIONS.map(({ name }) => own[name] as number)) },
  ]);
  return Object.fromEntries(withOverall);
}
