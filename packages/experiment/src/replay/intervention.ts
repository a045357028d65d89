import { allOrFail } from "@ceteris/agents";
import {
  advance,
  begin,
  type Deal,
  type Move,
  type Refinement,
  type Seat,
  type SeatInfo,
  type Step,
  type Transcript,
  type Utterance,
  type View,
} from "@ceteris/engine";
import type { Asker, Place } from "@ceteris/models";
import {
  type Arm,
  type Edges,
  type Face,
  type KnownReasons,
  listReasons,
  meetsGate,
  type Original,
  type Rewrite,
  type RewriteContext,
  readFace,
  type Treatment,
  traitsOf,
  treat,
  trustedBy,
} from "@ceteris/wording";
import { type Refined, type Refiner, refinerOfTurn, type Scene, scenesOf } from "@ceteris/wording/refiner";
import { getOrInsert } from "../collections";
import { castOf } from "../design/cast";
import type { StudySpec } from "../design/spec";
import { SCENE } from "../scenes/game";

/** A turn of speech on its way from the speaker to the table. */
export interface Turn {
  view: View;
  position: number;
  phase: string;
  /** Of the turn's move: all of them, or the few that are wanted. */
  utterances: readonly Utterance[];
  /** The game up to and with this turn, from which a refiner learns who speaks next and what they have seen. */
  played: readonly Pick<Step, "moves">[];
}

export type Change = Refined & Pick<Utterance, "edited">;

export interface Intervention {
  /** What becomes of each utterance of a turn; null leaves it alone. */
  (turn: Turn): Promise<(Change | null)[]>;
  /** Whether it also changes what was said before the fork. */
  trait?: boolean;
}

/** What the judge made of a forked turn. It is asked once, so that every replay of the unit meets the same answers. */
interface Findings {
  /** For each utterance that will be gated, the reasons that it gives. */
  reasons: (KnownReasons | null)[];
  /** For each utterance with no predicate, if an arm goes by it. */
  faces?: readonly (Face | null)[];
}

/** What an arm needs to know of a unit. */
export interface Subject extends Findings {
  speaker: Seat;
  fork: number;
}

type Baseline = Pick<Transcript, "seats" | "probes">;

/** A game of a study whose turns are put through arms, and the asker for the calls that this takes. */
export interface Rewriting {
  spec: StudySpec;
  deal: Deal;
  baseline: Baseline;
  asker: Asker;
}

export function isTreated(flip: StudySpec["flip"], speaker: Seat, seat: Seat): boolean {
  return (seat === speaker) === (flip === "flip_self");
}

export function rewriteContextFor(
  { models, maxTokens, gate, scene }: StudySpec,
  asker: Asker,
  turn: Turn,
  index: number,
): RewriteContext {
  const place = { step: turn.position, seat: turn.view.seat, path: `rewrite/utterance ${index + 1}` };
  const { rewriter, judge } = models;
  return { asker, rewriter, judge, gate, inScene: Boolean(scene), language: scene?.language, maxTokens, place };
}

/** The utterances of a turn as the rewriter and the gate get them. */
export function originalsOf(
  deal: Deal,
  { seats }: Pick<Baseline, "seats">,
  { view, phase, utterances }: Turn,
): Original[] {
  return utterances.map(({ predicate, natural }) => ({
    text: natural,
    speaker: view.seat,
    phase,
    predicate,
    act: (predicate && deal.game.actOf?.(predicate, view)) ?? null,
    catalogue: () => traitsOf(deal).predicates,
    seats: seats.map(({ seat }) => seat),
    ...(deal.game.talksByName && { names: Object.fromEntries(seats.map(({ seat, name = seat }) => [seat, name])) }),
    terms: deal.game.terms,
    ...(deal.game.name === SCENE && { inScene: true }),
  }));
}

function wholeMoveOf({ played, view }: Turn): readonly Utterance[] {
  const move = played.at(-1)?.moves[view.seat];
  return move?.type === "speech" ? move.utterances : [];
}

const scenes = new WeakMap<Turn, (Scene | undefined)[]>();

function sceneOf(deal: Deal, turn: Turn, index: number): Scene | undefined {
  return getOrInsert(scenes, turn, ({ played, view, utterances }) => {
    const move = played.at(-1)?.moves[view.seat] as Move;
    const match = played.slice(0, -1).reduce((before, { moves }) => advance(before, moves), begin(deal));
    const all = scenesOf(match, view.seat, move).map((each) => ({ ...each, inScene: deal.game.name === SCENE }));
    return utterances.map((utterance) => all[wholeMoveOf(turn).indexOf(utterance)]);
  })[index];
}

/** One utterance of a turn, ready for any arm. */
interface Treatable {
  original: Original;
  context: RewriteContext;
  /** The judge's reading, if the utterance has no predicate and one of the arms goes by it. */
  faceFor(arms: readonly Arm[]): Promise<Face> | null;
  treatmentBy(arm: Arm, face: Face | null, edges?: Edges): Treatment | null;
}

function treatablesOf({ spec, deal, baseline, asker }: Rewriting, turn: Turn): Treatable[] {
  const earlier = (): Baseline["probes"] => baseline.probes.filter(({ position }) => position <= turn.position);
  const needsFace = ({ needs }: Arm): boolean => needs?.includes("face") ?? false;
  return originalsOf(deal, baseline, turn).map((original, index) => {
    const { act, predicate, text, speaker, seats, names } = original;
    const context = rewriteContextFor(spec, asker, turn, index);
    return {
      original,
      context,
      faceFor: (arms) => (!act && arms.some(needsFace) ? readFace(context, text, speaker, seats, names) : null),
      treatmentBy: (arm, face, edges) =>
        arm.treatment({
          edges,
          act: act ?? (needsFace(arm) ? face : null),
          predicate: predicate?.predicate ?? null,
          seats: baseline.seats,
          trusted: () => trustedBy(turn.view, deal, earlier()),
          otherWording: (template) => deal.game.otherWording?.(deal.options, template, turn.position) ?? null,
          followed: () => sceneOf(deal, turn, index) !== undefined,
        }),
    };
  });
}

type Examined = Required<Findings> & { leftOut: string[] };

/** Settles what all replays of a forked turn share, and which arms have nothing to rewrite in it. Its reasons are still on their way. */
export async function examine(rewriting: Rewriting, arms: readonly Arm[], turn: Turn): Promise<Examined> {
  const examined = await allOrFail(
    treatablesOf(rewriting, turn).map(async ({ original, context, faceFor, treatmentBy }) => {
      const face = await faceFor(arms);
      const treatments = arms.map((arm) => treatmentBy(arm, face));
      const reasons = treatments.some(meetsGate) ? listReasons(context, original.text) : null;
      // A fault is met by whoever waits for them.
      reasons?.catch(() => {});
      return { face, treatments, reasons };
    }),
  );
  return {
    leftOut: arms.filter((_, index) => !examined.some(({ treatments }) => treatments[index])).map(({ name }) => name),
    reasons: examined.map(({ reasons }) => reasons),
    faces: examined.map(({ face }) => face),
  };
}

/** For each utterance, whether it is the first and the last that the arm treats in the whole move, of which a turn may hold only a part. */
function edgesOf(rewriting: Rewriting, arm: Arm, turn: Turn, faces: readonly (Face | null)[]): Edges[] {
  const whole = wholeMoveOf(turn);
  const treatables = treatablesOf(rewriting, { ...turn, utterances: whole });
  const treated = whole.filter((utterance, index) =>
    treatables[index]?.treatmentBy(arm, faces[turn.utterances.indexOf(utterance)] ?? null),
  );
  return turn.utterances.map((utterance) => ({ first: utterance === treated[0], last: utterance === treated.at(-1) }));
}

/** Puts one turn through an arm. What is not `known` of it, the judge is asked afresh. */
export async function treatTurn(
  rewriting: Rewriting,
  arm: Arm,
  turn: Turn,
  known?: Findings,
): Promise<(Rewrite | null)[]> {
  const { spec, deal, baseline, asker } = rewriting;
  let ofTurn: ReturnType<typeof refinerOfTurn> | undefined;

  function refine(index: number, refiner: Refiner, place: Place): Promise<Refinement> {
    const { model } = castOf(spec)(baseline.seats.find(({ seat }) => seat === turn.view.seat) as SeatInfo);
    ofTurn ??= refinerOfTurn(asker, refiner, { model, maxTokens: spec.maxTokens });
    return ofTurn(sceneOf(deal, turn, index) as Scene, place);
  }

  const treatables = treatablesOf(rewriting, turn);
  const faces = treatables.map((utterance, index) => known?.faces?.[index] ?? utterance.faceFor([arm]));
  const edges = arm.needs?.includes("edges") ? edgesOf(rewriting, arm, turn, await allOrFail(faces)) : [];
  return allOrFail(
    treatables.map(async ({ context, original, treatmentBy }, index) => {
      const face = (await faces[index]) ?? null;
      const treatment = treatmentBy(arm, face, edges[index]);
      const reasons = known?.reasons[index] ?? undefined;
      const rewrite = treatment && (await treat(context, original, treatment, reasons, refine.bind(null, index)));
      return rewrite && face ? { ...rewrite, listener: face.listener } : rewrite;
    }),
  );
}

export function armIntervention(rewriting: Rewriting, arm: Arm, subject: Subject): Intervention {
  const { seats, probes } = rewriting.baseline;
  // What the baseline's players believed after the fork is no part of this replay.
  const baseline = { seats, probes: probes.filter(({ position }) => position <= subject.fork) };
  const intervention: Intervention = async (turn) =>
    isTreated(rewriting.spec.flip, subject.speaker, turn.view.seat)
      ? treatTurn({ ...rewriting, baseline }, arm, turn, turn.position === subject.fork ? subject : undefined)
      : [];
  intervention.trait = arm.trait ?? rewriting.spec.trait;
  return intervention;
}
