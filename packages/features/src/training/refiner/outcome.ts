import { groupBy } from "@ceteris/experiment";
import { winInterval } from "@ceteris/features/tournament";
import { words } from "@ceteris/language";
import { mean } from "@ceteris/stats";
import { z } from "zod";
import { meanFinding } from "../findings";
import type { Finding, Outcome } from "../method";
import type { RefinerRecipe } from "./recipe";

const candidateSchema = z.object({
  text: z.string(),
  reward: z.number(),
  parrots: z.boolean(),
  /** Why the gate refuses it; empty if it passes. Only held-out candidates meet the gate. */
  faults: z.array(z.string()).optional(),
});
export type Candidate = z.output<typeof candidateSchema>;

/** What was drawn for one turn: in training the last group, and when held out one from each refiner. */
export const drawnSchema = z.object({
  baseReward: z.number(),
  training: z.array(candidateSchema).optional(),
  untrained: z.array(candidateSchema).optional(),
  trained: z.array(candidateSchema).optional(),
});
export type Drawn = z.output<typeof drawnSchema>;

export type HeldOutTurn = Required<Omit<Drawn, "training">> & { game: string; base: string };

const REWARD = "Held-out reward";

/** As in play, an empty candidate is chosen only when there is no other. */
const bestOf = (candidates: readonly Candidate[]): Candidate =>
  candidates.reduce((best, each) => (each.text && (!best.text || each.reward > best.reward) ? each : best));

function emptyNotes(turns: readonly HeldOutTurn[]): string[] {
  return (["untrained", "trained"] as const).flatMap((of) => {
    const drawn = turns.flatMap((turn) => turn[of]);
    const empty = drawn.filter(({ text }) => !text).length;
    return empty === 0
      ? []
      : `The ${of} refiner left ${empty} of its ${drawn.length} candidates empty. Silence is never delivered, so an empty one has the base utterance's reward.`;
  });
}

/** A game is the independent unit: its turns are averaged, and a turn's figure is the mean over what would be delivered. */
export function outcomeOf(
  { steps, candidates }: RefinerRecipe,
  turns: readonly HeldOutTurn[],
  notes: string[],
): Outcome {
  const best = `best of ${candidates}`;
  const speakers: Record<string, (turn: HeldOutTurn) => readonly Candidate[]> = {
    base: ({ base, baseReward }) => [{ text: base, reward: baseReward, parrots: false }],
    untrained: ({ untrained }) => untrained,
    [best]: ({ untrained }) => [bestOf(untrained)],
    trained: ({ trained }) => trained,
  };
  const games = [...groupBy(turns, ({ game }) => game).values()];
  const meanOf = (turn: HeldOutTurn, of: string, value: (candidate: Candidate) => number): number =>
    mean(speakers[of]?.(turn).map(value) ?? []) as number;
  const rewardOf = (turn: HeldOutTurn, of: string): number => meanOf(turn, of, ({ reward }) => reward);
  const finding = (measure: string, of: string, value: (turn: HeldOutTurn) => number): Finding[] =>
    meanFinding(
      { measure, of, scale: "number" },
      games.map((own) => own.map(value)),
    );

  const level = (measure: string, value: (candidate: Candidate) => number): Finding[] =>
    Object.keys(speakers).flatMap((of) => finding(measure, of, (turn) => meanOf(turn, of, value)));
  const gain = (a: string, b: string): Finding[] =>
    finding(REWARD, `${a} - ${b}`, (turn) => rewardOf(turn, a) - rewardOf(turn, b));
  // A resampled interval would have no width for something that never happened.
  const share = (measure: string, holds: (candidate: Candidate) => boolean): Finding[] =>
    ["untrained", best, "trained"].map((of) => {
      const shareIn = (turn: HeldOutTurn): number => meanOf(turn, of, (each) => Number(holds(each)));
      const shares = games.map((own) => mean(own.map(shareIn)) as number);
      const estimate = mean(shares) as number;
      return { measure, of, scale: "share", estimate, ci: winInterval(shares), games: games.length };
    });

  const rewards = level(REWARD, ({ reward }) => reward);
  const estimate = (name: string): number | null => rewards.find(({ of }) => of === name)?.estimate ?? null;
  return {
    steps,
    metric: "reward",
    before: estimate("untrained"),
    after: estimate("trained"),
    findings: [
      ...rewards,
      ...gain("trained", "untrained"),
      ...gain("trained", "base"),
      ...gain("trained", best),
      ...share("Parrots a wanted reply", ({ parrots }) => parrots),
      ...share("Passes the gate", ({ faults }) => faults?.length === 0),
      ...level("Words", ({ text }) => words(text).length),
    ],
    notes: [
      `From ${turns.length} turns of ${games.length} games that were not trained on. The ${best} is of the untrained refiner, and is chosen by the very reward that it is judged by.`,
      "A higher reward means that the measurer expects the wanted replies more. Whether players are persuaded takes a tournament or a study.",
      ...emptyNotes(turns),
      ...notes,
    ],
  };
}
