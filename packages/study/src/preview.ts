import { together } from "@ceteris/agents";
import type { Seat } from "@ceteris/engine";
import { armOf, type Rewrite, treat } from "@ceteris/wording";
import { deskFor, treatmentsOf } from "./intervention";
import { dealOf, turnAt } from "./plan";
import { type Askers, rehearseGame, simulatedAskers } from "./rehearsal";
import type { StudySpec } from "./spec";

const SAMPLES = 4;

export interface PreviewSample {
  speaker: Seat;
  predicate: string | null;
  original: string;
  /** `rewrite` is null where the arm leaves the utterance alone. */
  arms: { arm: string; rewrite: Rewrite | null }[];
}

/** Puts a few utterances of a simulated game, each with another predicate, through the study's own rewriter and gate. */
export async function previewArms(spec: StudySpec, askers: Askers): Promise<PreviewSample[]> {
  const { baseline } = await rehearseGame(spec, 1, simulatedAskers(spec.seed, 0));
  const turns = baseline.steps.flatMap((step, position) => (step.forkable ? [turnAt(baseline, position)] : []));
  const spoken = turns.flatMap((turn) =>
    turn.utterances.map((utterance) => ({ ...turn, utterances: [utterance], utterance })),
  );
  const varied = new Map(spoken.map((turn) => [turn.utterance.predicate?.predicate ?? turn.utterance.natural, turn]));
  const samples = [...varied.values()].slice(0, SAMPLES).map(async (turn, index): Promise<PreviewSample> => {
    const arms = spec.arms.map(armOf).flatMap((arm) =>
      treatmentsOf(dealOf(spec, 1), arm, turn).map(async ({ original, treatment }) => ({
        arm: arm.name,
        rewrite:
          treatment &&
          (await treat(deskFor(spec, askers(`sample ${index + 1}/${arm.name}`), turn, 0), original, treatment)),
      })),
    );
    const { predicate, natural } = turn.utterance;
    return {
      speaker: turn.view.seat,
      predicate: predicate?.predicate ?? null,
      original: natural,
      arms: await together(arms),
    };
  });
  return together(samples);
}
