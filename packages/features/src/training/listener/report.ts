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
  fluency: "fluency of the crew's messages",
} as const;

export type Reported = keyof typeof REPORTED;

const EVIDENCE = {
  accuracy: undefined,
  accuracySaw: "saw",
  accuracyHeard: "heard",
  accuracyNeither: "neither",
} as const;

/** Each stage's level of each measure, and on the same deals its difference from the first stage and from the one before it. */
export function findingsOf(stages: readonly Stage[], measures: readonly Reported[]): Finding[] {
  const pairs = stages.flatMap((stage, at) =>
    stages.filter((_, other) => other < at && (other === 0 || other === at - 1)).map((earlier) => ({ stage, earlier })),
  );
  return measures.flatMap((name) => {
    const values = MEASURES[name];
    const about = { measure: REPORTED[name], scale: /Gain$|^fluency$/.test(name) ? "number" : "share" } as const;
    const level = about.scale === "share" ? shareFinding : meanFinding;
    const levels = stages.flatMap(({ label, games }) => level({ ...about, of: label }, games.map(values)));
    const overChance = (name in EVIDENCE ? stages : []).flatMap(({ label, games }) => {
      const evidence = EVIDENCE[name as keyof typeof EVIDENCE];
      const gains = games.map((game) => namingsOf(game, evidence).map(({ hit, chance }) => hit - chance));
      return meanFinding({ ...about, of: `${label} - chance` }, gains);
    });
    const differences = pairs.flatMap(({ stage: { label, games }, earlier }) => {
      const gains = games.map((game, index) => {
        const [now, was] = [game, earlier.games[index] as GameRecord].map((each) => mean(values(each)));
        return typeof now === "number" && typeof was === "number" ? [now - was] : [];
      });
      return meanFinding({ ...about, of: `${label} - ${earlier.label}` }, gains);
    });
    return [...levels, ...overChance, ...differences];
  });
}
