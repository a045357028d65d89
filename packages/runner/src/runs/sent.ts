// What a run's calls were really sent with, which is not always what its spec asks for.
import { JUDGE } from "@ceteris/engine";
import { SCENE_JUDGE } from "@ceteris/experiment";
import { callSettingsSchema, DEFAULT_TEMPERATURE, entryOf, isSimulated, modelEntrySchema } from "@ceteris/models";
import { type Database, type Run, type SentAlike, tallySettings } from "@ceteris/store";
import { LRUCache } from "lru-cache";
import { z } from "zod";

const DUTIES = [
  "borrowed games",
  "players",
  "readings",
  "rewriter",
  "rewriter's retries",
  "refiner",
  "refiner's targets",
  "measurer",
  "judge",
  "trial",
  "tryout",
] as const;

const callDutySchema = z.enum(DUTIES);
export type CallDuty = z.output<typeof callDutySchema>;

/** The calls to one model, for one duty, that were sent alike. */
export const sentSchema = z.object({
  model: z.string(),
  entry: modelEntrySchema.optional().describe("Set where the model goes by a name of its own, or has settings."),
  duty: callDutySchema,
  calls: z.number(),
  temperature: z.number(),
  askedTemperature: z.number(),
  settings: callSettingsSchema.nullable().describe("Null for calls that were stored with their temperature alone."),
});
export type Sent = z.output<typeof sentSchema>;

/** The first that matches a call's path. */
const BY_PATH: [RegExp, CallDuty][] = [
  [/^log-probabilities/, "trial"],
  [/^tryout/, "tryout"],
  [/^refine\/replies/, "refiner's targets"],
  [/^(rewrite|refine)\/.*\/score \w+(\/again)?$/, "measurer"],
  [/^(rewrite|refine)\/.*\/candidate \d+(\/again)?$/, "refiner"],
  [/^rewrite\/.*\/try 1(\/again)?$/, "rewriter"],
  [/^rewrite\/.*\/try \d+(\/again)?$/, "rewriter's retries"],
  [/^rewrite\//, "judge"],
];

/** What each duty asked for when calls did not yet store it. */
const ASKED: Partial<Record<CallDuty, number>> = {
  rewriter: 0,
  "rewriter's retries": 0.7,
  "refiner's targets": 0,
  judge: 0,
};

function dutyOf({ spec }: Run, { path, byJudge }: SentAlike): CallDuty {
  const duty = BY_PATH.find(([pattern]) => pattern.test(path))?.[1];
  if (duty) return duty;
  if (path.startsWith("poll/") && "read" in spec && spec.read === "logprobs") return "readings";
  return byJudge ? "judge" : "players";
}

function askedIn({ spec }: Run, duty: CallDuty, { settings, temperature }: SentAlike): number {
  if (settings) return settings.askedTemperature;
  // A provider that capped or refused a temperature always left it at the default.
  if (temperature !== DEFAULT_TEMPERATURE) return temperature;
  return (duty === "players" && "temperature" in spec ? (spec.temperature as number) : ASKED[duty]) ?? temperature;
}

/** Calls are only ever added, so their count says whether a tally is still current. */
const tallies = new LRUCache<string, Sent[]>({ max: 64 });

/** By duty and model, and then the commonest first. */
export async function allSentIn({ query }: Database, run: Run): Promise<Sent[]> {
  const version = `${run.id} ${run.calls}`;
  const known = tallies.get(version);
  if (known) return known;
  const groups = new Map<string, Sent>();
  for (const alike of await tallySettings(query, run.id, "scene" in run.spec && run.spec.scene ? SCENE_JUDGE : JUDGE)) {
    const { model, temperature, settings, calls } = alike;
    const duty = dutyOf(run, alike);
    const entry = entryOf(model, run.spec);
    const group = {
      model,
      ...(entry && { entry }),
      duty,
      temperature,
      askedTemperature: askedIn(run, duty, alike),
      settings,
    };
    const key = JSON.stringify(group);
    groups.set(key, { ...group, calls: calls + (groups.get(key)?.calls ?? 0) });
  }
  const sent = [...groups]
    .sort(
      ([aKey, a], [bKey, b]) =>
        DUTIES.indexOf(a.duty) - DUTIES.indexOf(b.duty) ||
        a.model.localeCompare(b.model, "en") ||
        b.calls - a.calls ||
        aKey.localeCompare(bKey, "en"),
    )
    .map(([, group]) => group);
  tallies.set(version, sent);
  return sent;
}

/** Without the tryouts, whose answers nothing rests on. */
export async function sentIn(database: Database, run: Run): Promise<Sent[]> {
  return (await allSentIn(database, run)).filter(({ duty }) => duty !== "tryout");
}

/** Whether its settings could shape an answer: nothing is sampled in scoring, and a simulation is sent no request. */
export function isSampled({ model, entry, duty }: Sent): boolean {
  return duty !== "measurer" && !isSimulated(entry?.model ?? model);
}
