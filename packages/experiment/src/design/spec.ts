import { STYLES } from "@ceteris/agents";
import { entriesSchema, orEntry, priceSchema } from "@ceteris/models";
import { customArmSchema, nameSchema, pluginHashSchema, textSchema } from "@ceteris/wording";
import { z } from "zod";
import { collectionIn, recordedSchema } from "../recorded/schema";
import { checkedSceneSchema, MOST_ITEMS, sceneSchema } from "../scenes/schema";
import { factorsSchema } from "./factor-schema";

export const CONTROL = "control";
export const POSITIVE_CONTROL = "positive_control";
const SPEC_VERSION = 1;
export const DEFAULT_GAME = "werewolf";
export const DEFAULT_GAMES = 30;
export const DEFAULT_CONTROLS = 2;
export const DEFAULT_POSITIVE_CONTROL = 0.25;
export const DEFAULT_PLAYER = "sim/fair";

export const LIMITS = {
  fileBytes: 256 * 1024,
  games: 3000,
  arms: 24,
  replays: 500_000,
} as const;

/** A plugin's outcome, as a study keeps it. */
export const ownOutcomeSchema = z.strictObject({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z][a-z0-9_]*$/, "must be lower-case letters, digits and underscores")
    .describe(
      "Its column in outcomes.csv. A study file gives only this name, and Ceteris takes the rest from the plugin.",
    ),
  label: textSchema.describe("Its title in results."),
  meaning: textSchema.describe("Its definition, for the report."),
  scale: z.enum(["share", "points", "count"]).describe("What its numbers are. A share is a fraction."),
  kind: z
    .enum(["signed", "change"])
    .default("signed")
    .describe("A change is a distance from the baseline, and gets no verdict."),
  probed: z.literal(true).optional().describe("Set if a probe-only replay has all that it reads."),
  plugin: pluginHashSchema,
});

export type OwnOutcome = z.output<typeof ownOutcomeSchema>;

const modelName = z.string().max(200);
const model = orEntry(modelName);

/** The settings that every run of games has. */
export const playFields = {
  game: z.string().default(DEFAULT_GAME).describe("The game to play."),
  options: z.record(z.string(), z.unknown()).default({}).describe("The game's own options."),
  games: z
    .int()
    .min(1)
    .max(LIMITS.games)
    .default(DEFAULT_GAMES)
    .describe("Baseline games. Intervals need six, and under twenty is a pilot."),
  seed: z.int().min(0).default(1).describe("Fixes the deals, the lots and the bootstrap. It is never sent to a model."),
  style: z
    .enum(STYLES)
    .default("direct")
    .describe("How the players are asked: for the move alone, or to reason in private first, which takes more calls."),
  temperature: z.number().min(0).max(2).default(0).describe("The players' sampling temperature."),
  maxTokens: z
    .int()
    .min(16)
    .max(100_000)
    .default(1024)
    .describe("The longest reply allowed. A model that reasons gets room for that besides."),
  concurrency: z.int().min(1).max(1024).default(32).describe("Model calls in flight, per provider."),
  budgetUsd: z
    .number()
    .positive()
    .nullable()
    .default(null)
    .describe("The study pauses before its spend would pass this many US dollars."),
  prices: z
    .record(modelName, priceSchema)
    .default({})
    .describe("US dollars per million tokens, for a model whose price is unknown or differs."),
  entries: entriesSchema
    .optional()
    .describe("Models with settings. An entry's name may stand wherever a model's does."),
};

/** For a setting whose default depends on the rest of the study. Forms are shown the usual one. */
function usually<Schema extends z.ZodType>(
  schema: Schema,
  value: z.output<Schema>,
  description: string,
): z.ZodOptional<Schema> {
  return schema.optional().meta({ default: value, description });
}

export const studySchema = z.strictObject({
  $schema: z.string().optional().describe("Where an editor finds this schema. It is no part of the study."),
  version: z
    .literal(SPEC_VERSION, `must be ${SPEC_VERSION}; a later format needs a later Ceteris`)
    .default(SPEC_VERSION)
    .describe("The format of the study file."),
  name: nameSchema.describe("The same name resumes a study; more games extend it."),
  models: z
    .strictObject({
      player: usually(model, DEFAULT_PLAYER, "Plays every seat, as provider/model."),
      rewriter: model.optional().describe("Rewords the speaker. The player by default."),
      judge: model.optional().describe("Checks that a rewrite keeps its meaning. The rewriter by default."),
      listeners: z
        .array(model)
        .min(1)
        .max(8)
        .optional()
        .describe(
          "Each plays everyone but the speaker, from the same fork and the same rewrites. Several are compared.",
        ),
      seats: z.record(z.string(), model).optional().describe("Models for some seats, in place of the player."),
      roles: z.record(z.string(), model).optional().describe("Models for some roles, in place of the player."),
    })
    .prefault({})
    .describe("The models that play, rewrite, judge and listen."),
  arms: z
    .array(z.union([z.string(), customArmSchema]))
    .min(1)
    .max(2 * LIMITS.arms, `must have ${LIMITS.arms} arms at most, besides paraphrases`)
    .describe("The wordings to compare with the control."),
  factors: factorsSchema.optional(),
  contrasts: z
    .array(z.tuple([z.string(), z.string()]))
    .max(100 + LIMITS.arms)
    .default([])
    .describe("Pairs of arms to compare, besides each arm minus control."),
  primary: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("The outcomes that the study tests. The rest are exploratory."),
  outcomes: z
    .array(z.union([z.string(), ownOutcomeSchema]))
    .max(50)
    .default([])
    .describe("Outcomes from plugins to measure, besides the game's own and any that are primary."),
  margins: z
    .record(z.string(), z.number().positive())
    .default({})
    .describe("For each signed outcome, the smallest effect that would matter. Shares are fractions."),
  looks: z
    .array(z.int().min(1).max(MOST_ITEMS))
    .max(10)
    .default([])
    .describe("The numbers of games at which you may look and then stop or extend. They share the 5% equally."),
  positiveControl: usually(
    z.number().min(0).max(1),
    DEFAULT_POSITIVE_CONTROL,
    "The share of units in which the speaker also confesses, to show that the players can react at all. With 0, no effect can be ruled out.",
  ),
  paraphrase: usually(
    z.boolean(),
    true,
    "Where a model rewrites into a style, add a plain paraphrase with the same trait and limits, and credit the style only with what exceeds it.",
  ),
  replay: usually(
    z.enum(["full", "probe"]),
    "full",
    "Play the round to its end, or only probe the listeners after the forked turn, for far fewer calls.",
  ),
  trait: z
    .boolean()
    .default(false)
    .describe(
      "Also rewrite the speaker's earlier words, in every arm that does not say otherwise. A variety or a language does so by default. Earlier moves stay as they were.",
    ),
  gate: z
    .enum(["standard", "strict"])
    .default("standard")
    .describe("The strict gate adds an inverse parser and a judge of spans, and takes more calls."),
  baseline: z
    .string()
    .refine(
      (baseline) => nameSchema.safeParse(collectionIn(baseline) ?? baseline).success,
      "must be the name of a study, or import:NAME for a collection of imported games",
    )
    .optional()
    .describe("A finished study, or import:NAME for a collection, whose games to use in place of playing new ones."),
  recorded: recordedSchema
    .optional()
    .describe("A study's own copy of its imported games. Ceteris fills it in from the collection."),
  replicates: z.int().min(1).max(50).default(1).describe("Replays of each arm in each unit."),
  controls: usually(
    z.int().min(1).max(50),
    DEFAULT_CONTROLS,
    "Replays with no rewriting in each unit. They measure how far a replay drifts by itself. One where nothing is sampled.",
  ),
  scene: sceneSchema.optional().describe("The researcher's own setting, in place of a game."),
  read: z
    .enum(["auto", "logprobs", "sample"])
    .optional()
    .describe("Whether answers are read from log-probabilities. A scene does so where it can, and a game samples."),
  flip: z
    .enum(["flip_self", "flip_others"])
    .default("flip_self")
    .describe("Whose words are rewritten: the unit's speaker, or everyone else's."),
  weighting: z
    .enum(["units", "games"])
    .default("units")
    .describe("Whether units or games weigh equally in an estimate."),
  ...playFields,
  game: usually(z.string(), DEFAULT_GAME, "The game to play."),
  // A game and a scene have different limits, so each is checked once the study is known to be one or the other.
  games: usually(
    z.int().min(1),
    DEFAULT_GAMES,
    "Baseline games, or the first of a scene's items or a collection's games (all by default). Intervals need six, and under twenty is a pilot.",
  ),
});

/** A study as a file or the form gives it. */
export type StudyInput = z.input<typeof studySchema>;

/** With only those defaults that depend on no other setting. */
export type ParsedStudy = z.output<typeof studySchema>;

/** A checked study, with every default filled in. */
export const studySpecSchema = studySchema
  .required({
    game: true,
    games: true,
    controls: true,
    positiveControl: true,
    paraphrase: true,
    replay: true,
    primary: true,
  })
  .extend({
    scene: checkedSceneSchema.optional(),
    controlsByMethod: z.literal(true).optional().describe("Set until the launch settles `read` and `controls`."),
    outcomes: z.array(ownOutcomeSchema),
    models: studySchema.shape.models.unwrap().required({ player: true, rewriter: true, judge: true }),
  })
  .meta({ id: "StudySpec" });
export type StudySpec = z.output<typeof studySpecSchema>;

export type PlaySpec = Pick<StudySpec, keyof typeof playFields | "scene" | "recorded" | "read"> & {
  models: { player: string; judge?: string; seats?: Record<string, string>; roles?: Record<string, string> };
};

/** The chance of a false alarm that each look may spend. */
export function levelOf({ looks }: Pick<StudySpec, "looks">): number {
  return 0.05 / Math.max(1, looks.length);
}
