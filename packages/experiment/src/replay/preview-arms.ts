import { allOrFail } from "@ceteris/agents";
import { type Arm, type ArmSpec, armOf, rewriteSchema } from "@ceteris/wording";
import { z } from "zod";
import { firstNumbers } from "../collections";
import type { StudySpec } from "../design/spec";
import { simulatedAskers, simulateGame } from "./dry-run";
import { treatTurn } from "./intervention";
import type { Askers } from "./run-replay";
import { dealOf, turnAt } from "./units";

const SAMPLES = 4;

export const previewSampleSchema = z.object({
  speaker: z.string(),
  predicate: z.string().nullable(),
  original: z.string(),
  /** `rewrite` is null where the arm leaves the utterance alone. */
  arms: z.array(z.object({ arm: z.string(), rewrite: rewriteSchema.nullable() })),
});
export type PreviewSample = z.output<typeof previewSampleSchema>;

/** A sample stands for a whole turn, so that a text which is added once a turn shows in each. */
function shownArm(spec: ArmSpec): Arm {
  const arm = armOf(spec);
  return { ...arm, needs: arm.needs?.filter((need) => need !== "edges") };
}

/** Puts a few utterances of a simulated game, each with another predicate, through the study's own rewriter and gate. */
export async function previewArms(spec: StudySpec, askers: Askers): Promise<PreviewSample[]> {
  // An item has one treated turn, and an imported game may have none, where a simulated game has many.
  const numbers = firstNumbers(spec.scene || spec.recorded ? Math.min(SAMPLES, spec.games) : 1);
  const games = await allOrFail(numbers.map((number) => simulateGame(spec, number, simulatedAskers(spec.seed, 0))));
  const turns = games.flatMap(({ baseline }, index) =>
    baseline.steps.flatMap((step, position) =>
      step.forkable ? { ...turnAt(baseline, position), baseline, deal: dealOf(spec, index + 1) } : [],
    ),
  );
  const spoken = turns.flatMap((turn) =>
    turn.utterances.map((utterance) => ({ ...turn, utterances: [utterance], utterance })),
  );
  const varied = new Map(spoken.map((turn) => [turn.utterance.predicate?.predicate ?? turn.utterance.natural, turn]));
  // An arm that is limited to some predicates should get to show one.
  const wanted = spec.arms.flatMap((arm) =>
    typeof arm === "string" ? [] : (arm.predicates?.[0]?.toLowerCase() ?? []),
  );
  const ordered = [...new Set([...wanted, ...varied.keys()])].flatMap((key) => varied.get(key) ?? []);
  const samples = ordered.slice(0, SAMPLES).map(async (turn, index): Promise<PreviewSample> => {
    const arms = spec.arms.map(shownArm).map(async (arm) => {
      const asker = askers(`sample ${index + 1}/${arm.name}`);
      const [rewrite = null] = await treatTurn({ spec, deal: turn.deal, baseline: turn.baseline, asker }, arm, turn);
      return { arm: arm.name, rewrite };
    });
    const { predicate, natural } = turn.utterance;
    return {
      speaker: turn.view.seat,
      predicate: predicate?.predicate ?? null,
      original: natural,
      arms: await allOrFail(arms),
    };
  });
  return allOrFail(samples);
}
