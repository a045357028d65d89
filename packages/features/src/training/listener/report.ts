import { mean } from "@ceteris/stats";
import { meanFinding, shareFinding } from "../findings";
import type { Finding } from "../method";
import { type GameRecord, MEASURES, namingsOf } from "./records";

/** Held-out games, in the order of their seeds. */
export interface Stage {
  label: string;
  games: GameRecord[];
}

export const REPORTED = {
  crewWins: "crew win rate",
  accuracy: "accuracy at naming the impostor",
  accuracySaw: "accuracy, saw the kill",
  accuracyHeard: "accuracy, only heard of it",
  accuracyNeither: "accuracy, no witness spoke",
  belief: "belief in the impostor",
  othersGain: "belief gain, the others'",
  ownGain: "belief gain, the speaker's own",
  impostorGain: "the impostor's speaking reward",
  claiming: "messages with a claim",
  falseClaims: "messages with a false claim",
} as const;

export type Reported = keyof typeof REPORTED;

const EVIDENCE = {
  accuracy: undefined,
  accuracySaw: "saw",
  accuracyHeard: "heard",
  accuracyNeither: "neither",
} as const;

/** Each stage's level of each measure, and its difference from the first stage on the same deals. */
export function findingsOf(stages: readonly Stage[], measures: readonly Reported[]): Finding[] {
  const [first] = stages as [Stage];
  return measures.flatMap((name) => {
    const values = MEASURES[name];
    const about = { measure: REPORTED[name], scale: name.endsWith("Gain") ? "number" : "share" } as const;
    const level = about.scale === "share" ? shareFinding : meanFinding;
    const levels = stages.flatMap(({ label, games }) => level({ ...about, of: label }, games.map(values)));
    const overChance = (name in EVIDENCE ? stages : []).flatMap(({ label, games }) => {
      const evidence = EVIDENCE[name as keyof typeof EVIDENCE];
      const gains = games.map((game) => namingsOf(game, evidence).map(({ hit, chance }) => hit - chance));
      return meanFinding({ ...about, of: `${label} - chance` }, gains);
    });
    const overFirst = stages.slice(1).flatMap(({ label, games }) => {
      const gains = games.map((game, index) => {
        const [now, was] = [game, first.games[index] as GameRecord].map((each) => mean(values(each)));
        return typeof now === "number" && typeof was === "number" ? [now - was] : [];
      });
      return meanFinding({ ...about, of: `${label} - ${first.label}` }, gains);
    });
    return [...levels, ...overChance, ...overFirst];
  });
}
