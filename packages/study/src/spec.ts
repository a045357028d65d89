import { STYLES } from "@ceteris/agents";
import { z } from "zod";

export const CONTROL = "control";
export const SPEC_VERSION = 1;

export const LIMITS = {
  fileBytes: 256 * 1024,
  nesting: 8,
  games: 3000,
  arms: 24,
  replays: 500_000,
  text: 2000,
} as const;

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u;
const NAME_RULE = "must start with a letter or digit, and hold only letters, digits, dots, dashes and underscores";

export const nameSchema = z.string().max(64).regex(NAME, NAME_RULE);

export const textSchema = z
  .string()
  .max(LIMITS.text)
  .refine((text) => text.trim() !== "", "must not be empty")
  .refine((text) => text.isWellFormed() && !text.includes("\0"), "must be plain text");

const customArm = z
  .strictObject({
    name: nameSchema,
    instruction: textSchema
      .optional()
      .describe("How a model should reword each utterance. The gate checks every rewrite."),
    prefix: textSchema.optional().describe("Fixed text put before each utterance, with no model and no gate."),
    suffix: textSchema.optional().describe("Fixed text put after each utterance, with no model and no gate."),
  })
  .refine(({ instruction, prefix, suffix }) => Boolean(instruction) !== Boolean(prefix || suffix), {
    message: "needs either an instruction, or a prefix or suffix, and not both",
  });

const price = z.strictObject({
  input: z.number().min(0),
  cachedInput: z.number().min(0).optional(),
  output: z.number().min(0),
});
const model = z.string().max(200);

/** The settings that every run of games has. */
export const playFields = {
  game: z.string().default("werewolf").describe("The game to play."),
  options: z.record(z.string(), z.unknown()).default({}).describe("The game's own options."),
  games: z
    .int()
    .min(1)
    .max(LIMITS.games)
    .default(30)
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
    .describe("The longest reply allowed. Raise it for a model that reasons first."),
  concurrency: z.int().min(1).max(1024).default(32).describe("Model calls in flight, per provider."),
  budgetUsd: z
    .number()
    .positive()
    .nullable()
    .default(null)
    .describe("The study pauses before its spend would pass this many US dollars."),
  prices: z
    .record(model, price)
    .default({})
    .describe("US dollars per million tokens, for a model whose price is unknown or differs."),
};

export const studySchema = z.strictObject({
  version: z
    .literal(SPEC_VERSION, `must be ${SPEC_VERSION}; a later format needs a later Ceteris`)
    .default(SPEC_VERSION)
    .describe("The format of the study file."),
  name: nameSchema.describe("The same name resumes a study; more games extend it."),
  models: z
    .strictObject({
      player: model.default("sim/fair").describe("Plays every seat, as provider/model."),
      rewriter: model.optional().describe("Rewords the speaker. The player by default."),
      judge: model.optional().describe("Checks that a rewrite keeps its meaning. The rewriter by default."),
    })
    .prefault({}),
  arms: z
    .array(z.union([z.string(), customArm]))
    .min(1)
    .max(LIMITS.arms)
    .describe("The wordings to compare with the control."),
  contrasts: z
    .array(z.tuple([z.string(), z.string()]))
    .max(100)
    .default([])
    .describe("Pairs of arms to compare, besides each arm minus control."),
  primary: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("The outcomes that the study tests. The rest are exploratory."),
  replicates: z.int().min(1).max(50).default(1).describe("Replays of each arm in each unit."),
  controls: z
    .int()
    .min(1)
    .max(50)
    .default(2)
    .describe("Replays with no rewriting in each unit. They measure how far a day drifts by itself."),
  flip: z
    .enum(["flip_self", "flip_others"])
    .default("flip_self")
    .describe("Whose words are rewritten: the unit's speaker, or everyone else's."),
  weighting: z
    .enum(["units", "games"])
    .default("units")
    .describe("Whether units or games weigh equally in an estimate."),
  ...playFields,
});

/** A study as a file or the form gives it. */
export type StudyInput = z.input<typeof studySchema>;

/** A checked study, with every default filled in. */
export type StudySpec = Omit<z.output<typeof studySchema>, "models" | "primary"> & {
  models: { player: string; rewriter: string; judge: string };
  primary: string[];
};

export type PlaySpec = Pick<StudySpec, keyof typeof playFields> & {
  models: { player: string; judge?: string; seats?: Record<string, string>; roles?: Record<string, string> };
};
