import { gameNamed, LIMITS, optionsOf, playFields } from "@ceteris/experiment";
import { refuse } from "@ceteris/input";
import { nameSchema, textSchema } from "@ceteris/wording";
import { samplingFields } from "@ceteris/wording/refiner";
import { z } from "zod";
import { loraSchema, type Method, recipeFields } from "../method";

const GAMES = ["werewolf", "avalon", "onuw", "sotopia"] as const;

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
  reward: z
    .enum(["both", "wanted", "unwanted"])
    .default("both")
    .describe("The replies that count in training. Held-out reward always counts both."),
  judge: served.optional().describe("Runs the gate on held-out candidates. The first backend by default."),
  candidates: z.int().min(2).max(64).default(8).describe("Candidates for each turn: one group of GRPO."),
  ...samplingFields,
  steps: z.int().min(1).max(1_000_000).default(3000).describe("Updates of the adapter."),
  turnsPerStep: z.int().min(1).max(1024).default(4).describe("Groups in each update."),
  learningRate: z.number().positive().max(1).default(1e-6).describe("At the first step. It falls evenly to zero."),
  epsilon: z.number().positive().max(1).default(0.2).describe("GRPO's clip."),
  beta: z.number().min(0).default(0.04).describe("The weight of the KL from the base model."),
  lora: loraSchema,
  processes: z.int().min(1).max(64).default(1).describe("One for each GPU. They share a step's turns."),
  concurrency,
  budgetUsd: budgetUsd.describe("The run pauses before its calls to providers would pass this many US dollars."),
  prices,
});

export type RefinerRecipe = z.output<typeof schema>;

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
    return { ...recipe, options: optionsOf(gameNamed(recipe.game), recipe.options, locate) };
  },
  adapters: () => [],
  steps: ({ steps }) => steps,
  curves: [
    { title: "Reward, above the base utterance's", scale: "number", lines: { gain: "Mean candidate", best: "Best" } },
    { title: "KL from the base model", scale: "number", lines: { kl: "Per token" } },
    { title: "Length of a candidate", scale: "number", lines: { words: "Words" } },
    { title: "Parroting", scale: "share", lines: { parroting: "Candidates that echo a wanted reply" } },
  ],
};
