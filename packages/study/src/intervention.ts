import { together } from "@ceteris/agents";
import type { Deal, Seat, Utterance, View } from "@ceteris/engine";
import type { Asker } from "@ceteris/models";
import { type Arm, type Desk, type Original, type Rewrite, type Treatment, treat, trustedBy } from "@ceteris/wording";
import type { StudySpec } from "./spec";

/** A turn of speech on its way from the speaker to the table. */
export interface Turn {
  view: View;
  position: number;
  phase: string;
  utterances: readonly Utterance[];
}

/** What becomes of each utterance of a turn; null leaves it alone. */
export type Intervention = (turn: Turn) => Promise<(Rewrite | null)[]>;

/** What an arm needs to know of a unit. */
export interface Subject {
  speaker: Seat;
  fork: number;
  /** For each utterance of the forked turn that will be gated, the reasons that it gives. */
  reasons: readonly (readonly string[] | null)[];
}

export function isTreated(flip: StudySpec["flip"], speaker: Seat, seat: Seat): boolean {
  return (seat === speaker) === (flip === "flip_self");
}

export function treatmentsOf(deal: Deal, arm: Arm, turn: Turn): { original: Original; treatment: Treatment | null }[] {
  const { view, phase } = turn;
  return turn.utterances.map(({ predicate, natural }) => {
    const act = (predicate && deal.game.actOf?.(predicate, view)) ?? null;
    const original = { text: natural, speaker: view.seat, phase, act, terms: deal.game.terms };
    return { original, treatment: arm.treatment({ act, trusted: () => trustedBy(view, deal.seed) }) };
  });
}

export function deskFor({ models, maxTokens }: StudySpec, asker: Asker, turn: Turn, index: number): Desk {
  const place = { step: turn.position, seat: turn.view.seat, path: `rewrite/utterance ${index + 1}` };
  return { asker, rewriter: models.rewriter, judge: models.judge, maxTokens, place };
}

export function armIntervention(spec: StudySpec, deal: Deal, arm: Arm, subject: Subject, asker: Asker): Intervention {
  return async (turn) => {
    if (!isTreated(spec.flip, subject.speaker, turn.view.seat)) return [];
    const reasons = turn.position === subject.fork ? subject.reasons : [];
    return together(
      treatmentsOf(deal, arm, turn).map(
        ({ original, treatment }, index) =>
          treatment && treat(deskFor(spec, asker, turn, index), original, treatment, reasons[index] ?? undefined),
      ),
    );
  };
}
