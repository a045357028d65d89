import { isDeepStrictEqual } from "node:util";
import {
  checkAmendment,
  checkBaseline,
  checkStudy,
  missingPart,
  type Preregistration,
  pluginParts,
  preregistrationOf,
  type StudyInput,
  type StudySpec,
  withKeptDefaults,
  withMethod,
} from "@ceteris/experiment";
import { InputError, nowhere, quote, refuse } from "@ceteris/input";
import {
  type Context,
  checkName,
  checkPlayable,
  checkReady,
  ensureRun,
  LAUNCH,
  reopen,
  runById,
  sentIn,
  usesSimulation,
  versionsOf,
} from "@ceteris/runner";
import { findRun, listGames, type Run } from "@ceteris/store";
import { dryRun } from "./computations";
import { isStudy } from "./lookup";
import { withCollection } from "./recordings";
import { tryModels } from "./trial";

/** Refuses a study whose baseline can't give it the games that it lacks. */
async function checkLender({ database }: Context, spec: StudySpec, known?: Run): Promise<void> {
  if (!spec.baseline || spec.recorded) return;
  if (known && (await listGames(database, known.id, spec.games, 1)).length > 0) return;
  const lender = await findRun(database, { name: spec.baseline });
  if (!isStudy(lender)) refuse(nowhere, ["baseline"], `there is no study named ${quote(spec.baseline)}.`);
  const firsts = await Promise.all([known, lender].map((run) => (run ? listGames(database, run.id, 1, 1) : [])));
  if (new Set(firsts.flat().map(({ gameId }) => gameId)).size > 1)
    refuse(nowhere, ["baseline"], `the study named ${quote(lender.name)} here is not the one that lent these games.`);
  checkBaseline(spec, lender.spec);
  checkPlayable(lender);
  if (
    (await listGames(database, lender.id, 1, spec.games)).filter(({ status }) => status === "done").length < spec.games
  )
    refuse(
      nowhere,
      ["baseline"],
      `${quote(lender.name)} has not finished its first ${spec.games} games. Resume it first.`,
    );
}

/** A new study's models are tried first, and what that finds is fixed for it. */
async function createStudy(context: Context, given: StudySpec): Promise<Run<StudySpec>> {
  if (given.read) await checkReady(context, { kind: "study", spec: given });
  const { spec, calls, setAside, possibleUsd } = await tryModels(context, given);
  const discovered = given.read === "auto" && { discovered: { read: spec.read, controls: spec.controls } };
  const plan = { ...preregistrationOf(given, versionsOf({ kind: "study", spec: given })), ...discovered };
  const run = await ensureRun(context, { kind: "study", name: spec.name, spec, plan });
  const journal = await context.journals.open(run.id, LAUNCH);
  await Promise.all([...calls.map(journal.write), ...setAside.map(journal.setAside)]);
  await context.database.query("UPDATE runs SET possible_usd = possible_usd + $2 WHERE id = $1", [run.id, possibleUsd]);
  return run;
}

/** A study as it would be launched here, and the stored one that it would open, if there is one. */
export async function studyFrom(
  { database }: Context,
  written: StudyInput,
): Promise<{ spec: StudySpec; known?: Run<StudySpec> }> {
  const run = await findRun(database, { name: written.name });
  const known = isStudy(run) ? run : undefined;
  const spec = await withCollection(database, checkStudy(known ? withKeptDefaults(written, known.spec) : written));
  return { spec, known };
}

/** Refuses what the stored study can't be changed to, and gives the rest with the method that was settled for it. */
export async function amended({ database }: Context, run: Run<StudySpec>, spec: StudySpec): Promise<StudySpec> {
  const settled = withMethod(spec, run.spec.read === "logprobs" ? "logprobs" : "sample");
  const called = run.status === "paused" ? (await sentIn(database, run)).map(({ model }) => model) : undefined;
  checkAmendment(run.spec, settled, called);
  return settled;
}

/** The plan's hash covers the models and their settings, so where unused ones are changed it has to follow. */
export function replanned(
  { plan, spec: stored, versions }: Run<StudySpec>,
  spec: StudySpec,
): Preregistration | undefined {
  const settingsIn = ({ models, entries, temperature, maxTokens }: StudySpec): unknown =>
    JSON.parse(JSON.stringify([models, entries, temperature, maxTokens]));
  if (!plan || isDeepStrictEqual(settingsIn(stored), settingsIn(spec))) return undefined;
  const { models, hash, covered } = preregistrationOf(spec, versions);
  return { ...plan, models, hash, covered };
}

/** Starts a study, or resumes or extends the one of that name, unless that was cancelled. */
export async function launchStudy(context: Context, written: StudyInput, mustBeNew?: boolean): Promise<Run<StudySpec>> {
  await checkName(context.database, written.name, mustBeNew);
  return openStudy(context, written);
}

export async function openStudy(context: Context, written: StudyInput): Promise<Run<StudySpec>> {
  const { spec, known } = await studyFrom(context, written);
  await checkLender(context, spec, known);
  // A plugin can't be mended once its study has begun, so it is first tried on simulated games.
  if (pluginParts(spec).length > 0 && !missingPart(spec)) await dryRun(spec);
  const run = known ?? (await createStudy(context, spec));
  const reopened = await reopen(context, run, await amended(context, run, spec));
  const plan = replanned(run, spec);
  if (!plan) return reopened;
  const data = { plan: JSON.parse(JSON.stringify(plan)), simulated: usesSimulation(reopened) };
  await context.database.prisma.run.update({ where: { id: run.id }, data });
  return runById(context.database, run.id);
}

export function checkPlugins(spec: StudySpec): void {
  const missing = missingPart(spec);
  if (missing)
    throw new InputError(
      `${quote(missing.name)} comes from a plugin with the SHA-256 ${missing.plugin}. Start Ceteris with --plugin and that file, or run the program that passed it to runStudy.`,
    );
}
