import {
  type Conclusions,
  clustersOf,
  counted,
  type Effect,
  fewestGames,
  formatP,
  itemNotes,
  type Nouns,
  nounsOf,
  recordingNotes,
  type StudySpec,
} from "@ceteris/experiment";
import { quote } from "@ceteris/input";
import type { Database, Run, Tally } from "@ceteris/store";
import { armOf } from "@ceteris/wording";
import { rewriterNotes } from "./notes-checks";
import { simulationNote } from "./notes-simulated";
import { departureOf, planOf } from "./results";

const FEWEST_FOR_INTERVAL = 6;
const FEWEST_FOR_STUDY = 20;

const under = (model: string | undefined): string => (model ? ` under ${model}` : "");

function modelChanges({ modelsServed }: Run<StudySpec>): string[] {
  return [...new Set(modelsServed.map(({ model }) => model))].flatMap((model) => {
    const names = modelsServed
      .filter((served) => served.model === model)
      .map(({ servedBy, calls }) => `${servedBy} (${calls} calls)`);
    return names.length > 1 ? [`The model behind ${model} changed during the study: ${names.join(", ")}.`] : [];
  });
}

function controlNotes(
  spec: StudySpec,
  { verdicts, positiveControls, nullControls }: Conclusions,
  { cluster, agent, control }: Nouns,
): (string | false)[] {
  const hasNulls = verdicts.some(({ primary, verdict }) => primary && ["ruled_out", "inconclusive"].includes(verdict));
  return [
    ...positiveControls.map(
      ({ passed, model, ci }) =>
        !passed &&
        (ci
          ? `The positive control showed nothing${under(model)}: not even ${control} clearly moved the listeners, so the nulls can't be believed.`
          : `The positive control has too few ${cluster}s to show anything${under(model)}, so the nulls can't be believed.`),
    ),
    spec.positiveControl === 0 &&
      hasNulls &&
      `The study has no positive control, so it does not show that the ${agent}s could have reacted at all, and rules nothing out.`,
    ...nullControls.map(
      ({ outcome, model, pHolm }) =>
        pHolm <= 0.05 &&
        `Control against control differs on ${outcome}${under(model)} (corrected p ${formatP(pHolm)}). Chance does that in one study of twenty; so does a provider whose answers depend on their order.`,
    ),
  ];
}

/** How many independent games or clusters the tests have, or will have. Only one with a unit enters a test. */
function sizeOf(
  { spec }: Run<StudySpec>,
  tally: Tally,
  effects: readonly Effect[],
  ended: boolean,
  ofGames: number | undefined,
): number {
  const clusters = spec.scene ? new Set(clustersOf(spec.scene, spec.factors).slice(0, spec.games)).size : ofGames;
  if (clusters === undefined) return ended ? Math.min(tally.gamesDone, tally.gamesWithUnits) : spec.games;
  return ended ? Math.max(0, ...effects.map(({ games }) => games)) : clusters;
}

/** What a reader of a study's effects should know. */
export function notesOf(
  run: Run<StudySpec>,
  tally: Tally,
  conclusions: Conclusions,
  effects: readonly Effect[] = [],
  { clusters }: { clusters?: number } = {},
): string[] {
  const { spec, status, looks } = run;
  const nouns = nounsOf(spec, { clusters });
  const { item, cluster } = nouns;
  const departure = departureOf(run);
  const peeks = looks.filter(({ cause, size }) => cause !== "extended" || !planOf(run).looks.includes(size)).length;
  const ended = status === "done" || status === "cancelled";
  const games = sizeOf(run, tally, effects, ended, clusters);
  const { gamesDone, gamesWithUnits } = tally;
  const fewest = fewestGames(spec);
  const level = Number(conclusions.level.toPrecision(3));
  const notes = [
    simulationNote(spec),
    departure !== null &&
      status === "done" &&
      `Exploratory. ${departure} False alarms are likelier than the p-values say.`,
    ...(spec.scene ? itemNotes(spec.scene, spec.games, spec.factors) : []),
    ...(spec.recorded ? recordingNotes(spec.recorded) : []),
    clusters !== undefined &&
      `The ${spec.games} games are ${ended ? "" : "at most "}${counted(clusters, "cluster")}: games that share a scenario, or were played alike, count as one in every test.`,
    ...controlNotes(spec, conclusions, nouns),
    ...rewriterNotes(spec),
    ended &&
      gamesWithUnits < gamesDone &&
      `${gamesDone - gamesWithUnits} of the ${gamesDone} ${item}s had no talk to replay, which leaves ${gamesWithUnits} for the tests.`,
    games < FEWEST_FOR_INTERVAL && `With under ${FEWEST_FOR_INTERVAL} ${cluster}s there is no interval.`,
    games < fewest &&
      `With under ${fewest} ${cluster}s, no effect of this study can reach a corrected p of ${level}, however large it is.`,
    games >= FEWEST_FOR_INTERVAL &&
      games < FEWEST_FOR_STUDY &&
      `A pilot: with under ${FEWEST_FOR_STUDY} ${cluster}s, intervals can cover less than 95%.`,
    status === "cancelled" && "The study was cancelled, so these are the replays that happened to finish first.",
    spec.looks.length > 1 &&
      `The ${spec.looks.length} planned looks share the 5%, so a verdict needs a p of ${level} or less.`,
    peeks > 0 &&
      `Effects were open to view ${peeks === 1 ? "once" : `${peeks} times`} before the end. If that bore on when to stop, false alarms are likelier than the p-values say.`,
    tally.gamesFailed + tally.replaysFailed > 0 &&
      `${tally.gamesFailed} ${item}s and ${tally.replaysFailed} replays kept failing and are unfinished. The replays count as lost answers. One said: ${tally.error}`,
    ...spec.arms.map(armOf).map(({ name, caution }) => caution !== undefined && `${name}: ${caution}`),
    ...spec.arms
      .map(armOf)
      .map(
        ({ name, waive = [] }) =>
          waive.length > 0 &&
          `${name} waives ${waive.join(" and ")}: neither the rewriter nor the gate held that still.`,
      ),
    ...modelChanges(run),
  ];
  return notes.filter((note) => note !== false);
}

/** A finding means less if it is the try that was kept, so a deleted study of the same name or plan is named. */
export async function deletedNotes({ prisma }: Database, run: Run<StudySpec>): Promise<string[]> {
  const where = { id: { not: run.id }, OR: [{ name: run.name }, { planHash: planOf(run).hash }] };
  return (await prisma.deletedRun.findMany({ where, orderBy: { deletedAt: "asc" } })).map(
    ({ name, planHash, deletedAt }) =>
      `A study named ${quote(name)}, whose plan had the hash ${planHash}, was deleted on ${deletedAt.toISOString().slice(0, 10)}, after its effects could be seen.`,
  );
}
