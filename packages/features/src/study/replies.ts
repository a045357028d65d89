import { outcomeInfoSchema, transcriptSchema } from "@ceteris/engine";
import {
  analysisSchema,
  conclusionsSchema,
  effectSchema,
  estimateSchema,
  firstPromptsSchema,
  interactionSchema,
  itemSchema,
  manipulationResultSchema,
  preregistrationSchema,
  previewSampleSchema,
  sentenceSchema,
  stagingSchema,
  studySpecSchema,
} from "@ceteris/experiment";
import { namedObject } from "@ceteris/input";
import { pageSchema, progressSchema, runStateSchema, sentSchema, spendSchema } from "@ceteris/runner";
import { armTotalsSchema, lookSchema, type StoredRewrite, storedRewriteSchema } from "@ceteris/store";
import { z } from "zod";
import { writtenStudySchema } from "./requests";

export type { StoredRewrite as RewriteRow };

export const catalogSchema = z.object({
  version: z.string(),
  study: z.record(z.string(), z.unknown()).describe("The study file's schema: each field's bounds, default and help."),
  games: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      roundName: z.string(),
      options: z.record(z.string(), z.unknown()),
      presets: z.record(z.string(), z.record(z.string(), z.unknown())),
      /** `margin` is the default, for an outcome that gets a verdict. */
      outcomes: z.array(outcomeInfoSchema.extend({ margin: z.number().optional() })),
      primary: z.array(z.string()),
      seats: z.array(z.string()).describe("These three are under the default options."),
      roles: z.array(z.string()),
      predicates: z.array(z.string()),
    }),
  ),
  arms: z.array(z.object({ name: z.string(), summary: z.string(), caution: z.string().nullable() })),
  /** `demo` is the one for the first page. */
  presets: z.array(z.object({ id: z.string(), title: z.string(), description: z.string(), study: writtenStudySchema })),
  /** Published results, to lay over a chart. */
  reference: z.object({
    source: z.string(),
    caution: z.string(),
    effects: z.array(
      z.object({
        contrast: z.string(),
        outcome: z.string(),
        estimate: z.number(),
        ci: z.tuple([z.number(), z.number()]),
      }),
    ),
  }),
});
export type Catalog = z.output<typeof catalogSchema>;

export const studyEstimateSchema = estimateSchema.extend({
  /** What its `hf/` models have yet to download. Null if one of them can't be run, and then a note says why. */
  downloadBytes: z.number().nullable(),
  /** What to know before the launch: downloads, what can't be replayed, and items that are copies. */
  notes: z.array(z.string()),
  /** What it will measure, each with its default margin if it gets a verdict. */
  outcomes: z.array(outcomeInfoSchema.extend({ margin: z.number().optional() })),
  primary: z.array(z.string()),
  crossing: z
    .object({
      factors: z.array(z.object({ name: z.string(), levels: z.number(), setsModels: z.boolean() })),
      arms: z.array(z.string()).describe("With any paraphrase that was added."),
      replicates: z.number(),
      controls: z.number(),
    })
    .describe("What multiplies to give the replays of one unit."),
  /** A scene's first prompts, under each method that its launch may settle on. */
  prompts: z.array(firstPromptsSchema.extend({ method: z.enum(["logprobs", "sample"]) })),
});
export type StudyEstimate = z.output<typeof studyEstimateSchema>;

export const parsedItemsSchema = z.object({
  items: z.array(itemSchema),
  places: z.array(z.string()).describe("Where each item stands, such as `answers.csv, line 4`."),
  /** The fields that hold a recorded conversation, with the roles and names that speak in the first few. */
  conversations: z.array(z.object({ field: z.string(), speakers: z.array(z.string()) })),
});
export type ParsedItems = z.output<typeof parsedItemsSchema>;

export const previewSchema = z.object({
  simulated: z.boolean(),
  calls: z.number(),
  costUsd: z.number().nullable(),
  samples: z.array(previewSampleSchema),
});
export type Preview = z.output<typeof previewSchema>;

export const studySummarySchema = namedObject("StudySummary", {
  ...runStateSchema.pick({ id: true, status: true, reason: true, simulated: true, createdAt: true }).shape,
  study: z.string(),
  archived: z.boolean(),
  finishedAt: z.string().nullable(),
  spec: studySpecSchema.describe("A scene's items are left out, since there may be many."),
  counts: z
    .object({
      games: z.number(),
      clusters: z
        .number()
        .optional()
        .describe(
          "In a study's result, where some games are copies: the clusters that all its games make, which effects count.",
        ),
      items: z.number().optional(),
      units: z.number(),
      replays: z.number(),
      modelCalls: z.number(),
      invalidAnswers: z.number(),
    })
    .describe("In a scene, `games` counts clusters, and `items` all that it holds, whether or not they are played."),
  callsPerReplay: z.number().nullable().describe("Rewriting and gating included; null before the first replay ends."),
  progress: progressSchema,
  spend: spendSchema,
});
export type StudySummary = z.output<typeof studySummarySchema>;

export const studyResultSchema = studySummarySchema
  .extend({
    ...analysisSchema.omit({ pooledModels: true }).shape,
    ...conclusionsSchema.shape,
    hidden: z
      .boolean()
      .describe("Until a study ends or someone chooses to look, its effects, verdicts and checks are empty."),
    looks: z.array(lookSchema),
    notes: z.array(z.string()).describe("What a reader of the effects should know."),
    sent: z
      .array(sentSchema)
      .describe(
        "What the calls were sent with, by duty and model. Empty while the study runs with its effects hidden.",
      ),
    plan: preregistrationSchema,
    exploratory: z.boolean().describe("Whether it has left its plan, or has yet to reach its end."),
    manipulations: z.array(manipulationResultSchema.extend({ reason: z.string() })),
  })
  .meta({ id: "StudyResult" });
export type StudyResult = z.output<typeof studyResultSchema>;

export const findingsSchema = z.object({
  ...conclusionsSchema.pick({ level: true, verdicts: true, effectsByLevel: true, moderations: true }).shape,
  ...analysisSchema.pick({ controlByModel: true }).shape,
  exploratory: z
    .boolean()
    .describe("True under any filter, and for a study that has left its plan or has yet to reach its end."),
  filtered: z.boolean(),
  sentences: z
    .array(sentenceSchema)
    .describe(
      "One plain sentence for each primary effect, and for each moderation that passed its test or is of an effect that was found.",
    ),
  interactions: z.array(interactionSchema),
  outcomes: z.array(outcomeInfoSchema),
  control: z.record(z.string(), z.number().nullable()),
  drift: z
    .record(z.string(), z.number().nullable())
    .describe(
      "How far a day moves with no rewriting. For a change outcome, the control's mean. For a signed outcome, the mean absolute difference between two controls of a unit; null with one control.",
    ),
  effects: z.array(effectSchema),
  facets: z
    .object({ roles: z.array(z.string()), camps: z.array(z.string()), days: z.array(z.number()) })
    .describe("The values that the filters can take."),
});
export type Findings = z.output<typeof findingsSchema>;

/** What could undermine an arm's effects. The control has a row too, and so do the baseline games. */
export const armCheckSchema = armTotalsSchema.extend({
  caution: z.string().nullable(),
  missing: z.record(z.string(), z.number()).describe("Finished replays with no value, by outcome."),
});
export type ArmCheck = z.output<typeof armCheckSchema>;

export const gameDifferenceSchema = z.object({ game: z.number(), units: z.number(), difference: z.number() });
export type GameDifference = z.output<typeof gameDifferenceSchema>;

const replayLinkSchema = z.object({
  id: z.string(),
  arm: z.string(),
  replicate: z.number(),
  listener: z.string().describe("The model that played the listeners. Empty unless the study compares models."),
  condition: z
    .string()
    .describe("Its level of each other factor, as in `prompt=warned,who=lakisha`. Empty with no factors."),
  status: z.enum(["waiting", "failed", "done"]),
});
export type ReplayLink = z.output<typeof replayLinkSchema>;

export const unitInfoSchema = namedObject("UnitInfo", {
  game: z.number(),
  unit: z.string().describe("Such as `d1-P3`."),
  round: z.number(),
  speaker: z.string(),
  role: z.string(),
  camp: z.string(),
  fork: z.number().describe("The position of the step at which its replays fork."),
  leftOut: z.array(z.string()),
  replays: z.array(replayLinkSchema),
});
export type UnitInfo = z.output<typeof unitInfoSchema>;

/** The treated words as one replay delivered them. A reply with no speaker is a tool call, or a silence. */
const wordingSchema = z.object({
  replay: z.string(),
  words: z.string(),
  replies: z.array(z.object({ speaker: z.string().nullable(), text: z.string() })),
});
export type Wording = z.output<typeof wordingSchema>;

/** `a` and `b` are the unit's means on the two sides of a contrast. Those of a moderation are its effects at two levels. */
const unitDifferenceSchema = unitInfoSchema.extend({
  a: z.number(),
  b: z.number(),
  difference: z.number(),
  /** In a scene, where `game` is the item's number, and where the game is a copy of an earlier one. */
  cluster: z.number().optional(),
  /** If asked for: those of the first replay on each side. */
  wordings: z.record(z.enum(["a", "b"]), wordingSchema.nullable()).optional(),
});
export type UnitDifference = z.output<typeof unitDifferenceSchema>;

export const unitDifferencesSchema = pageSchema(unitDifferenceSchema).extend({
  sides: z.object({ a: z.string(), b: z.string() }).describe("The two arms or levels that `a` and `b` stand for."),
});
export type UnitDifferences = z.output<typeof unitDifferencesSchema>;

export const gameSummarySchema = z.object({
  game: z.number(),
  status: z.enum(["waiting", "failed", "done"]),
  error: z.string().nullable(),
  rounds: z.number(),
  winners: z.array(z.string()).nullable(),
  /** Each seat's, in a finished game that has them. */
  scores: z.record(z.string(), z.record(z.string(), z.number())).nullable(),
  units: z.number(),
  replays: z.number(),
  copyOf: z.number().optional().describe("The first game of its cluster, if that is another."),
  /** In a scene: the item's cluster, and the words of its first treated turn. */
  item: z.object({ cluster: z.number(), words: z.string() }).optional(),
});
export type GameSummary = z.output<typeof gameSummarySchema>;

export const gameDetailSchema = gameSummarySchema.extend({
  fields: itemSchema.optional().describe("In a scene: the item as it was given."),
  study: z.string(),
  simulated: z.boolean(),
  transcript: transcriptSchema,
  checkpoints: z.array(z.object({ round: z.number(), position: z.number(), units: z.array(unitInfoSchema) })),
});
export type GameDetail = z.output<typeof gameDetailSchema>;

export const replayDetailSchema = replayLinkSchema.extend({
  study: z.string(),
  whatIf: z.string().nullable().describe("Set when the replay belongs to a what-if."),
  simulated: z.boolean(),
  error: z.string().nullable(),
  unit: unitInfoSchema,
  staging: stagingSchema
    .nullable()
    .describe("What its condition came to: the names, the note, the prompt and the fields."),
  /** From the game's start to the end of the replayed round; null until the replay is done. */
  transcript: transcriptSchema.nullable(),
  baseline: transcriptSchema.describe("What it forked from, to the end of the same round."),
  /** The first step at which a seat decided otherwise than in the baseline. Words alone don't count. */
  firstChange: z.object({ position: z.number(), seats: z.array(z.string()) }).nullable(),
  rewrites: z.array(storedRewriteSchema),
  outcomes: z.array(outcomeInfoSchema.extend({ value: z.number().nullable() })),
  calls: z.number(),
});
export type ReplayDetail = z.output<typeof replayDetailSchema>;
