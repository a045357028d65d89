import { atMost, checkStudy, dutiesIn, isGated, lenderOf, type StudySpec } from "@ceteris/experiment";
import type { RunKind } from "@ceteris/runner";
import { playerOfGame } from "@ceteris/store";
import { SCENE_MEANINGS } from "./bundle/scene-meanings";
import { summariesOf } from "./bundle/summaries";
import { dryRun } from "./computations";
import { checkCoverage } from "./coverage";
import { forecastOf } from "./forecast";
import { performStudy, setupOf } from "./jobs";
import { checkPlugins, openStudy } from "./launch";
import { checkTasks, manipulationCheck } from "./manipulation-check";
import { resultsOf } from "./views/results";

/** The models that a study of games asks for JSON. */
function askedForJson(spec: StudySpec): string[] {
  if (spec.scene) return [];
  const isUnasked = { answers: spec.read === "logprobs", talk: Boolean(lenderOf(spec)) && spec.replay === "probe" };
  return dutiesIn(spec)
    .filter(({ part, work }) => (work === "answers" || work === "talk" ? !isUnasked[work] : part !== "refiner"))
    .map(({ model }) => model);
}

const ofArms = {
  modelsCalled: (spec: StudySpec): string[] => dutiesIn(spec).map(({ model }) => model),
  usesGate: ({ arms }: StudySpec): boolean => arms.some(isGated),
  check: checkPlugins,
};

export const STUDY: RunKind<StudySpec> = {
  name: "study",
  noun: "study",
  page: ({ name }) => `/studies/${name}`,
  ...ofArms,
  perform: performStudy,
  gameSetup: setupOf,
  lender: lenderOf,
  modelsToTry: askedForJson,
  forecast: forecastOf,
  estimate: async (_, { spec }) => atMost(await dryRun(spec)),
  // Its lender may have arrived from a bundle under another name.
  needs: async ({ id, spec }, other, { database }) =>
    spec.baseline !== undefined && (spec.baseline === other.name || (await playerOfGame(database, id, 1)) === other.id),
  // The first release added no paraphrase to a study, and had no setting for it.
  readSpec: (stored: object) => checkStudy({ paraphrase: false, ...stored }),
  renamed: (spec, name) => ({ ...spec, name }),
  summaries: summariesOf,
  meanings: ({ scene }) => (scene ? SCENE_MEANINGS : {}),
  lastTasks: ({ database }, run) => checkTasks(database, run),
  async conclude({ database }, run) {
    const { rows, analyze } = await resultsOf(database, run);
    checkCoverage(run.spec, rows);
    const { effects } = await analyze();
    // It is kept, so that the results open at once in any process. A fault in it shows there, and holds up no run.
    await manipulationCheck(database, run).catch(() => {});
    return effects;
  },
  // The launch finds a study's imported games again, and any more that it now asks for.
  resume: (context, { spec }, amendment) => openStudy(context, { ...spec, recorded: undefined, ...amendment }),
};

/** A preview compares nothing, and has no other name to start anew under, so its settings are not fixed. */
export const PREVIEW: RunKind<StudySpec> = { name: "preview", noun: "preview", ...ofArms, fixedSettings: "none" };
