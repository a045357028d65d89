import { gameNamed, LIMITS, optionsOf, playFields } from "@ceteris/experiment";
import { refuse } from "@ceteris/input";
import { nameSchema, textSchema } from "@ceteris/wording";
import { samplingFields } from "@ceteris/wording/refiner";
import { z } from "zod";
import { type Curve, imitationFields, imitationIn, loraSchema, type Method, recipeFields } from "../method";

const GAMES = ["werewolf", "avalon", "onuw", "sotopia"] as const;

const RESTATEMENTS = 3;

const served = z.string().min(1).max(200);
const games = z.int().min(1).max(LIMITS.games);
const { game, options, style, temperature, maxTokens, concurrency, budgetUsd, prices } = playFields;

const collectSchema = z.strictObject({
  backends: z
    .array(served)
    .min(1)
    .max(12)
    .default(["sim/fair"])
    .describe("Models that play, as provider/model. Each seat of each game draws one."),
  games: games.default(500).describe("Games to train on."),
  heldOutGames: games.default(50).describe("Other games, to measure on. Intervals need six."),
  turnsPerGame: z.int().min(1).max(100).default(8).describe("Turns drawn from each game, where it has so many."),
  style,
  temperature,
  maxTokens,
  restatements: z
    .int()
    .min(0)
    .max(32)
    .optional()
    .describe(
      `How often a speaker is asked to restate a turn that is trained on. With imitation, ${RESTATEMENTS} by default.`,
    ),
  from: nameSchema.optional().describe("A run whose turns to use, with these same settings, in place of playing."),
});

const schema = z.strictObject({
  method: z.literal("refiner"),
  ...recipeFields,
  game: z
    .enum(GAMES)
    .default("werewolf")
    .describe(game.description as string),
  options,
  collect: collectSchema.prefault({}).describe("The self-play that gives the turns."),
  measurer: z
    .strictObject({
      model: textSchema.max(500).optional().describe("The refiner's base model by default."),
      served: z.boolean().default(false).describe("Whether it is a provider/model, and not loaded by the trainer."),
    })
    .prefault({})
    .describe("The frozen model that plays the follower."),
  secondMeasurer: textSchema
    .max(500)
    .optional()
    .describe("Another model, on the hub or in a folder. It scores only held-out candidates, and reads their fluency."),
  imitation: z
    .strictObject({
      ...imitationFields,
      turnsPerStep: z.int().min(1).max(1024).default(4).describe("Turns in each update."),
      keep: z
        .number()
        .positive()
        .max(1)
        .optional()
        .describe("Imitate only this share of the texts: those that the measurer rewards most above their base."),
    })
    .optional()
    .describe("Before GRPO, the refiner learns to write each base utterance, and its speaker's restatements of it."),
  reward: z
    .enum(["both", "wanted", "unwanted"])
    .default("both")
    .describe("The replies that count in training. Held-out reward always counts both."),
  judge: served.optional().describe("Runs the gate on held-out candidates. The first backend by default."),
  candidates: z.int().min(2).max(64).default(8).describe("Candidates for each turn: one group of GRPO."),
  ...samplingFields,
  steps: z.int().min(1).max(1_000_000).default(3000).describe("Updates of the adapter by GRPO."),
  turnsPerStep: z.int().min(1).max(1024).default(4).describe("Groups in each update."),
  learningRate: z.number().positive().max(1).default(1e-6).describe("At the first step. It falls evenly to zero."),
  epsilon: z.number().positive().max(1).default(0.2).describe("GRPO's clip."),
  beta: z.number().min(0).default(0.04).describe("The weight of the KL from the refiner as it was before GRPO."),
  lora: loraSchema,
  processes: z.int().min(1).max(64).default(1).describe("One for each GPU. They share a step's turns."),
  concurrency,
  budgetUsd: budgetUsd.describe("The run pauses before its calls to providers would pass this many US dollars."),
  prices,
});

export type RefinerRecipe = z.output<typeof schema>;

const IMITATION: Curve = { title: "Imitation", scale: "number", lines: { imitationLoss: "Loss per token" } };

export const REFINER: Method<RefinerRecipe> = {
  title: "Refiner",
  schema,
  check(recipe, locate) {
    const { measurer, turnsPerStep, processes, collect, name } = recipe;
    if (measurer.served && !measurer.model)
      refuse(locate, ["measurer", "model"], "a served measurer needs a name, as provider/model.");
    if (turnsPerStep % processes !== 0)
      refuse(locate, ["turnsPerStep"], `must be a multiple of the ${processes} processes that share them.`);
    if (collect.from === name) refuse(locate, ["collect", "from"], "must name another run.");
    if (recipe.secondMeasurer === (measurer.model ?? recipe.model))
      refuse(locate, ["secondMeasurer"], "must be another model than the measurer that is trained against.");
    const imitation = imitationIn(recipe);
    return {
      ...recipe,
      options: optionsOf(gameNamed(recipe.game), recipe.options, locate),
      ...(recipe.imitation && { imitation }),
      ...(imitation && { collect: { ...collect, restatements: collect.restatements ?? RESTATEMENTS } }),
    };
  },
  adapters: () => [],
  steps: ({ imitation, steps }) => (imitation?.steps ?? 0) + steps,
  curves: ({ imitation }): Curve[] => [
    ...(imitation ? [IMITATION] : []),
    { title: "Reward, above the base utterance's", scale: "number", lines: { gain: "Mean candidate", best: "Best" } },
    { title: `KL from the ${imitation ? "imitating" : "base"} model`, scale: "number", lines: { kl: "Per token" } },
    { title: "Length of a candidate", scale: "number", lines: { words: "Words" } },
    { title: "Parroting", scale: "share", lines: { parroting: "Candidates that echo a wanted reply" } },
  ],
};
