import { allOrFail } from "@ceteris/agents";
import { type Deal, type Seat, type SeatInfo, type Step, type Transcript, viewOf } from "@ceteris/engine";
import type { Asker } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { armOf } from "@ceteris/wording";
import { getOrInsert } from "../collections";
import { type ConditionId, type Crossed, conditionsOf, speakerNamesOf } from "../design/factors";
import { type GameSpec, gameOf } from "../design/game-of";
import { CONTROL, type PlaySpec, POSITIVE_CONTROL, type StudySpec } from "../design/spec";
import type { Item } from "../items/item";
import { levelFields } from "../scenes/template";
import { examine, isTreated, type Subject, type Turn } from "./intervention";
import { confessors } from "./positive-control";

export interface Assignment {
  arm: string;
  replicate: number;
}

/** One living player in one round of one game. */
export interface Unit extends Subject {
  name: string;
  round: number;
  role: string;
  camp: string;
  /** The arms that would rewrite nothing in the forked turn. */
  leftOut: string[];
}

export interface PlannedUnit extends Unit {
  /** In the order to run them. Each is played once under every condition. */
  replays: Assignment[];
}

type DealSpec = GameSpec & Pick<PlaySpec, "options" | "seed"> & Pick<Crossed, "factors">;

/** An item may lack the fields that levels give, so its baseline has those of the first levels, and the seat for a name. */
function itemOptions({ scene, factors }: DealSpec, item: number): object {
  if (!scene || !factors) return { item };
  const [{ settings }] = conditionsOf({ factors, models: {} });
  const name = speakerNamesOf(factors).length > 0 ? scene.treat : undefined;
  return { item, fields: levelFields(scene.items[item - 1] as Item, settings, name) };
}

export function dealOf(spec: DealSpec, number: number): Deal {
  const options = spec.scene || spec.recorded ? itemOptions(spec, number) : spec.options;
  return { game: gameOf(spec), options, seed: `${spec.seed}/${number}`, series: { seed: String(spec.seed), number } };
}

/** With the run, a branch's name identifies its calls. It also seeds simulated players, so it holds no id. */
export function branchName(number: number, replay?: Assignment & Partial<ConditionId> & { unit: string }): string {
  if (!replay) return `g${number}`;
  const { unit, arm, replicate, listenerModel, condition } = replay;
  return [`g${number}/${unit}/${arm}/${replicate}`, listenerModel, condition].filter(Boolean).join("/");
}

export function unitOf({ seat, role, camp }: SeatInfo, round: number, fork: number): Unit {
  return { name: `d${round}-${seat}`, round, speaker: seat, role, camp, fork, leftOut: [], reasons: [] };
}

/** Where a round's talk begins; -1 if it has none. */
export function checkpointOf({ steps }: Transcript, round: number): number {
  return steps.findIndex((step) => step.round === round && step.forkable);
}

export function turnAt({ steps, events }: Transcript, position: number): Turn {
  const { phase, moves } = steps[position] as Step;
  const [seat, move] = Object.entries(moves)[0] as [string, Step["moves"][string]];
  const earlier = events.filter((event) => event.position < position);
  return {
    view: viewOf(earlier, seat),
    position,
    phase,
    utterances: move.type === "speech" ? move.utterances : [],
    played: steps.slice(0, position + 1),
  };
}

export function replicatesOf(arm: string, count: number): Assignment[] {
  return Array.from({ length: count }, (_, replicate) => ({ arm, replicate }));
}

export interface RoundPlanner {
  /** The units of a round under way. Each of their replays will be in the whole round's plan too, which alone waits for their reasons. */
  soFar(baseline: Transcript): Promise<PlannedUnit[]>;
  whole(baseline: Transcript): Promise<PlannedUnit[]>;
}

/** `asker` is the baseline's: it lists the reasons that all of a unit's replays share. */
export function roundPlanner(spec: StudySpec, deal: Deal, round: number, asker: Asker): RoundPlanner {
  const arms = spec.arms.map(armOf);
  // Under flip_others many units fork at one turn, whose reasons must still be listed only once.
  const examined = new Map<number, ReturnType<typeof examine>>();

  function plan(baseline: Transcript, isWhole: boolean): Promise<PlannedUnit[]> {
    const rewriting = { spec, deal, baseline, asker };
    const talk = baseline.steps.flatMap((step, position) =>
      step.round === round && step.forkable ? Object.keys(step.moves).map((seat) => ({ seat, position })) : [],
    );
    const forkOf = (speaker: Seat): number | undefined =>
      talk.find(({ seat }) => isTreated(spec.flip, speaker, seat))?.position;
    const speakers = baseline.seats.filter(
      ({ seat }) => talk.some((turn) => turn.seat === seat) && forkOf(seat) !== undefined,
    );
    // They are drawn from all who speak in the round.
    const confessing = isWhole ? confessors(spec, deal, baseline, round, talk) : [];
    return allOrFail(
      speakers.map(async (speaker): Promise<PlannedUnit> => {
        const fork = forkOf(speaker.seat) as number;
        const found = getOrInsert(examined, fork, () => examine(rewriting, arms, turnAt(baseline, fork)));
        const usual = unitOf(speaker, round, fork);
        const name = deal.game.unitName?.(deal.options, round) ?? usual.name;
        const unit = { ...usual, name, ...(await found) };
        if (isWhole) unit.reasons = await allOrFail(unit.reasons);
        const treated = arms
          .filter(({ name }) => !unit.leftOut.includes(name))
          .flatMap(({ name }) => replicatesOf(name, spec.replicates));
        if (confessing.includes(speaker.seat)) treated.push({ arm: POSITIVE_CONTROL, replicate: 0 });
        const replays = treated.length > 0 ? [...treated, ...replicatesOf(CONTROL, spec.controls)] : [];
        // Shuffled, so that no arm is always first to meet a provider that changes.
        return { ...unit, replays: seededRandom(deal.seed, unit.name, "order of replays").shuffle(replays) };
      }),
    );
  }

  return { soFar: (baseline) => plan(baseline, false), whole: (baseline) => plan(baseline, true) };
}
