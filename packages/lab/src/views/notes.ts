import { isSimulated } from "@ceteris/models";
import type { RunOf, Tally } from "@ceteris/store/tables";
import { fewestGames } from "@ceteris/study";
import { armOf } from "@ceteris/wording";

const FEWEST_FOR_INTERVAL = 6;
const FEWEST_FOR_STUDY = 20;

function modelChanges({ modelsServed }: RunOf<"study">): string[] {
  return [...new Set(modelsServed.map(({ model }) => model))].flatMap((model) => {
    const names = modelsServed
      .filter((served) => served.model === model)
      .map(({ servedBy, calls }) => `${servedBy} (${calls} calls)`);
    return names.length > 1 ? [`The model behind ${model} changed during the study: ${names.join(", ")}.`] : [];
  });
}

/** What a reader of a study's effects should know. */
export function notesOf(run: RunOf<"study">, tally: Tally): string[] {
  const { spec, status, looks } = run;
  const simulated = Object.entries(spec.models).filter(([, model]) => isSimulated(model));
  const custom = spec.arms.flatMap((arm) => (typeof arm !== "string" && arm.instruction ? [arm.name] : []));
  const games = status === "running" || status === "paused" ? spec.games : tally.gamesDone;
  const fewest = fewestGames(spec);
  const notes = [
    simulated.length > 0 &&
      `Simulated (${simulated.map(([part]) => part).join(", ")}): these results say nothing about any language model.`,
    isSimulated(spec.models.rewriter) &&
      custom.length > 0 &&
      `The rewrites of ${custom.join(", ")} are placeholders: a simulated rewriter cannot follow an instruction.`,
    games < FEWEST_FOR_INTERVAL && `With under ${FEWEST_FOR_INTERVAL} games there is no interval.`,
    games < fewest &&
      `With under ${fewest} games, no effect of this study can reach a corrected p of 0.05, however large it is.`,
    games >= FEWEST_FOR_INTERVAL &&
      games < FEWEST_FOR_STUDY &&
      `A pilot: with under ${FEWEST_FOR_STUDY} games, intervals can cover less than 95%.`,
    status === "cancelled" && "The study was cancelled, so these are the replays that happened to finish first.",
    looks.length > 0 &&
      `Effects were open to view ${looks.length === 1 ? "once" : `${looks.length} times`} before the end. If that bore on when to stop, false alarms are likelier than the p-values say.`,
    tally.gamesFailed + tally.replaysFailed > 0 &&
      `${tally.gamesFailed} games and ${tally.replaysFailed} replays kept failing and are unfinished. One said: ${tally.error}`,
    ...spec.arms.map(armOf).map(({ name, caution }) => caution !== undefined && `${name}: ${caution}`),
    ...modelChanges(run),
  ];
  return notes.filter((note) => note !== false);
}
