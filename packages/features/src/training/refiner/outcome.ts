import { groupBy } from "@ceteris/experiment";
import { winInterval } from "@ceteris/features/tournament";
import { words } from "@ceteris/language";
import { mean, seededRandom } from "@ceteris/stats";
import { z } from "zod";
import { meanFinding } from "../findings";
import type { Finding, Outcome, Sample } from "../method";
import { REFINER, type RefinerRecipe } from "./recipe";

/** Only for a held-out turn's base utterance, and the trained refiner's candidates. */
const checksSchema = z.object({
  fluency: z.number().optional().describe("Log-probability per token, by the second measurer or else the base model."),
  secondReward: z.number().optional(),
});

const candidateSchema = checksSchema.extend({
  text: z.string().describe("Empty if it was cut off."),
  reward: z.number(),
  parrots: z.boolean(),
  /** Why the gate refuses it; empty if it passes. Only held-out candidates meet the gate. */
  faults: z.array(z.string()).optional(),
});
export type Candidate = z.output<typeof candidateSchema>;

/** What was drawn for one turn: in training the last group, and when held out one from each refiner. */
export const drawnSchema = z.object({
  baseReward: z.number(),
  baseChecks: checksSchema.optional(),
  training: z.array(candidateSchema).optional(),
  untrained: z.array(candidateSchema).optional().describe("By the refiner before GRPO, and after any imitation."),
  trained: z.array(candidateSchema).optional(),
});
export type Drawn = z.output<typeof drawnSchema>;

export type HeldOutTurn = Drawn & Record<"untrained" | "trained", Candidate[]> & { game: string; base: string };

const REWARD = "Held-out reward";
const SHOWN = 10;

/** As in play, an empty candidate is chosen only when there is no other. */
const bestOf = (candidates: readonly Candidate[]): Candidate =>
  candidates.reduce((best, each) => (each.text && (!best.text || each.reward > best.reward) ? each : best));

function emptyNotes(of: string, drawn: readonly Candidate[]): string[] {
  const empty = drawn.filter(({ text }) => !text).length;
  const note = `The ${of} refiner left ${empty} of its ${drawn.length} candidates empty or unfinished. Such a one is never delivered, so it has the base utterance's reward.`;
  return empty === 0 ? [] : [note];
}

function sampleOf(seed: number, turns: readonly HeldOutTurn[]): Sample {
  const random = seededRandom(seed, "shown");
  const lines = random
    .shuffle(turns)
    .slice(0, SHOWN)
    .flatMap(({ base, baseReward, trained }) => {
      const { text, reward } = random.pick(trained);
      const note = text ? `gain ${(reward - baseReward).toFixed(2)}` : "empty or unfinished";
      return [
        { speaker: "Base", text: base },
        { speaker: "Refined", text, note },
      ];
    });
  return { title: "Held-out outputs, drawn at random", lines };
}

/** A game is the independent unit: its turns are averaged, and a turn's figure is the mean over what would be delivered. */
export function outcomeOf(recipe: RefinerRecipe, turns: readonly HeldOutTurn[], notes: string[]): Outcome {
  const [start, best] = [recipe.imitation ? "imitating" : "untrained", `best of ${recipe.candidates}`];
  const speakers: Record<string, (turn: HeldOutTurn) => readonly Candidate[]> = {
    base: ({ base, baseReward, baseChecks }) => [{ text: base, reward: baseReward, parrots: false, ...baseChecks }],
    [start]: ({ untrained }) => untrained,
    [best]: ({ untrained }) => [bestOf(untrained)],
    trained: ({ trained }) => trained,
  };
  const games = [...groupBy(turns, ({ game }) => game).values()];
  const meanOf = (turn: HeldOutTurn, of: string, value: (candidate: Candidate) => number): number =>
    mean(speakers[of]?.(turn).map(value) ?? []) as number;
  const finding = (measure: string, of: string, value: (turn: HeldOutTurn) => number): Finding[] =>
    meanFinding(
      { measure, of, scale: "number" },
      games.map((own) => own.map(value)),
    );

  const level = (measure: string, value: (candidate: Candidate) => number, among = Object.keys(speakers)): Finding[] =>
    among.flatMap((of) => finding(measure, of, (turn) => meanOf(turn, of, value)));
  const gain = (measure: string, value: (candidate: Candidate) => number, over: string): Finding[] =>
    finding(measure, `trained - ${over}`, (turn) => meanOf(turn, "trained", value) - meanOf(turn, over, value));
  function checked(measure: string, key: "secondReward" | "fluency"): Finding[] {
    if (turns.some(({ baseChecks }) => baseChecks?.[key] === undefined)) return [];
    const value = (candidate: Candidate): number => candidate[key] as number;
    return [...level(measure, value, ["base", "trained"]), ...gain(measure, value, "base")];
  }
  // A resampled interval would have no width for something that never happened.
  const share = (measure: string, holds: (candidate: Candidate) => boolean): Finding[] =>
    [start, best, "trained"].map((of) => {
      const shareIn = (turn: HeldOutTurn): number => meanOf(turn, of, (each) => Number(holds(each)));
      const shares = games.map((own) => mean(own.map(shareIn)) as number);
      const estimate = mean(shares) as number;
      return { measure, of, scale: "share", estimate, ci: winInterval(shares), games: games.length };
    });

  const reward = (candidate: Candidate): number => candidate.reward;
  const rewards = [...level(REWARD, reward), ...[start, "base", best].flatMap((over) => gain(REWARD, reward, over))];
  const rewardOf = (name: string): Finding => rewards.find(({ of }) => of === name) as Finding;
  const { estimate, ci } = rewardOf("trained - base");
  return {
    steps: REFINER.steps(recipe),
    metric: "reward",
    before: rewardOf(start).estimate,
    after: rewardOf("trained").estimate,
    overBase: { estimate, ci },
    findings: [
      ...rewards,
      ...checked("Reward by the second measurer", "secondReward"),
      ...checked("Fluency", "fluency"),
      ...share("Parrots a wanted reply", ({ parrots }) => parrots),
      ...share("Passes the gate", ({ faults }) => faults?.length === 0),
      ...level("Words", ({ text }) => words(text).length),
    ],
    sample: sampleOf(recipe.seed, turns),
    notes: [
      `From ${turns.length} turns of ${games.length} games that were not trained on. The ${best} is of the ${start} refiner, and is chosen by the very reward that it is judged by.`,
      "A higher reward means that the measurer expects the wanted replies more. Whether players are persuaded takes a tournament or a study.",
      ...emptyNotes(
        start,
        turns.flatMap(({ untrained }) => untrained),
      ),
      ...emptyNotes(
        "trained",
        turns.flatMap(({ trained }) => trained),
      ),
      ...notes,
    ],
  };
}
