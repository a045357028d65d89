import { gameNamed, optionsOf } from "@ceteris/experiment";
import { type Locate, parseInput, refuse, shapeOf } from "@ceteris/input";
import { z } from "zod";
import {
  adapterSchema,
  type Curve,
  imitationFields,
  imitationIn,
  loraSchema,
  type Method,
  recipeFields,
} from "../method";

export const GAME = gameNamed("among-us");

/** The paper's weights. RL+L+S differs from RL+L in two of them, so an ablation sets `weights` itself. */
const VARIANTS = {
  RL: { game: 1, kl: 0.05, listening: 0, speaking: 0, worldModel: 1 },
  L: { game: 0, kl: 0, listening: 0.3, speaking: 0, worldModel: 0 },
  "RL+L": { game: 1, kl: 0.05, listening: 0.1, speaking: 0, worldModel: 1 },
  "RL+L+S": { game: 1, kl: 0.05, listening: 3, speaking: 1, worldModel: 1 },
};

type Weights = (typeof VARIANTS)["L"];

const weight = (meaning: string): z.ZodOptional<z.ZodNumber> => z.number().min(0).optional().describe(meaning);
const share = z.number().min(0).max(1);
const optionValue = z.union([z.string(), z.number()]);

/** How the games of a recipe are played. */
export const tableFields = {
  options: z
    .record(z.string(), z.unknown())
    .default({})
    .meta({
      description: "The options of Among Us.",
      properties: shapeOf(GAME.options).properties,
    }),
  vary: z.record(z.string(), z.array(optionValue).min(1).max(20)).default({}),
  impostor: adapterSchema
    .default("base")
    .describe('Who plays the impostor: "base" for the untrained model, "simulated", or an adapter.'),
  play: z
    .enum(["model", "meetings", "simulated"])
    .default("model")
    .describe(
      'Who makes the moves. With "meetings" the model talks and votes, and simulated players walk the ship. With "simulated" it only listens. Both are far cheaper.',
    ),
  idle: share
    .optional()
    .describe(
      "The share of simulated players' messages that tell nothing. A half in a recipe that imitates, or else none.",
    ),
  meetings: z.int().min(1).optional().describe("Stop each game at the vote of this meeting. It then has no winner."),
  heldOut: z
    .int()
    .min(1)
    .max(100_000)
    .default(200)
    .describe("Games for measuring, on seeds that are never trained on."),
  messageTokens: z.int().min(1).max(200).default(20).describe("The most tokens in one message."),
  batch: z
    .int()
    .min(1)
    .max(1024)
    .default(16)
    .describe("The most seats that the model reads at once. Lower it to save memory."),
};

const schema = z.strictObject({
  method: z.literal("listener"),
  ...recipeFields,
  variant: z
    .enum(Object.keys(VARIANTS) as (keyof typeof VARIANTS)[])
    .default("L")
    .describe(
      "RL learns from winning, L to name the impostor, and S to move the others' beliefs. It sets the weights.",
    ),
  from: adapterSchema.optional().describe("The adapter to start from: a finished run's name, or a folder."),
  imitation: z
    .strictObject({
      ...imitationFields,
      games: z.int().min(1).max(1000).default(4).describe("Games in each update."),
    })
    .optional()
    .describe("Before its own steps, the crew learns to move as simulated crewmates do, and to listen to their games."),
  steps: z.int().min(0).max(1_000_000).default(200).describe("Batches of games to learn from, after any imitation."),
  games: z.int().min(1).max(1000).default(30).describe("Games in a batch."),
  learningRate: z.number().positive().max(1).default(3e-4).describe("Of Adam."),
  ...tableFields,
  vary: tableFields.vary.describe("Options drawn at random for each training game, as a list of values for each."),
  witnessed: z
    .boolean()
    .optional()
    .describe(
      "Train only on deals whose first meeting has a crewmate who saw a kill and one who didn't, where talk counts most. Held-out deals are not chosen so.",
    ),
  lora: loraSchema,
  weights: z
    .strictObject({
      game: weight("The game's reward."),
      kl: weight("The divergence from the model that klFrom names."),
      listening: weight("The listening loss."),
      speaking: weight("The speaking reward."),
      worldModel: weight("The loss on the tokens of observations."),
    })
    .prefault({})
    .describe("Any that should differ from the variant's."),
  klFrom: z
    .enum(["base", "start"])
    .optional()
    .describe(
      "What the KL keeps the crew near: by default the base model, or the crew as it was before its own steps.",
    ),
  ppo: z
    .strictObject({
      clip: share.default(0.2).describe("How far a token's probability ratio may move."),
      gamma: share.default(0.99).describe("The discount for each turn."),
      lambda: share.default(0.95).describe("Of generalized advantage estimation."),
      entropy: z.number().min(0).default(0.01).describe("The weight of the entropy bonus."),
      value: z.number().min(0).default(1).describe("The weight of the value loss."),
      speechTokens: z.number().min(0).default(0.2).describe("The weight of a token of speech, where an action's is 1."),
      epochs: z.int().min(1).max(20).default(2).describe("Updates on each batch."),
      bonus: z.number().min(0).default(0.2).describe("The reward for each task, kill, report and right vote."),
    })
    .prefault({})
    .describe("Used when the game's or the speaking reward has a weight."),
  gradientClip: z.number().positive().default(0.5).describe("The largest norm of a gradient."),
  frozenListeners: z
    .int()
    .min(0)
    .optional()
    .describe("Crewmates who stay as the crew was before its own steps. One in RL+L and RL+L+S by default."),
  paySelfPersuasion: z
    .boolean()
    .default(false)
    .describe("Count the speaker's own change of belief in its reward, as published. Both parts are always reported."),
  falseClaimPenalty: z
    .number()
    .min(0)
    .default(0)
    .describe("Taken from a crewmate's reward for a message with a false claim."),
  shuffleLabels: z
    .boolean()
    .default(false)
    .describe("A control: train the listening loss on a player drawn at random."),
  selfPlay: z
    .strictObject({
      rounds: z.int().min(0).max(100).default(0).describe("Each trains the impostor against the crew, then the crew."),
      steps: z.int().min(1).max(1_000_000).default(100).describe("Steps for each side in a round."),
    })
    .prefault({})
    .describe("After the crew's own steps."),
});

export type ListenerRecipe = z.output<typeof schema>;
export type Table = Pick<ListenerRecipe, keyof typeof tableFields | "seed">;

/** Whether the model learns from its own moves. */
export function reinforces({ weights }: ListenerRecipe): boolean {
  return Boolean(weights.game || weights.speaking);
}

export function checkTable<Recipe extends Table>(recipe: Recipe, locate: Locate): Recipe {
  const options = optionsOf(GAME, recipe.options, locate);
  for (const [option, values] of Object.entries(recipe.vary))
    for (const value of values) parseInput(GAME.options, { ...options, [option]: value }, locate, ["vary"]);
  return { ...recipe, options, impostor: recipe.play === "simulated" ? "simulated" : recipe.impostor };
}

function check(given: ListenerRecipe, locate: Locate): ListenerRecipe {
  const weights = { ...VARIANTS[given.variant], ...given.weights } as Weights;
  const frozenListeners = given.frozenListeners ?? (given.variant.startsWith("RL+L") ? 1 : 0);
  const imitation = imitationIn(given);
  // Idle talk leaves the speaking reward something to choose.
  const stage = given.imitation && { imitation, ...(imitation && { idle: given.idle ?? 0.5 }) };
  const recipe = checkTable({ ...given, weights, frozenListeners, ...stage }, locate);
  const fault = (field: string, cause: string): never => refuse(locate, [field], cause);
  const fewest = Math.min(...((recipe.vary.players ?? [recipe.options.players]) as number[]));
  if (!reinforces(recipe) && !weights.listening)
    fault("weights", "one of game, listening and speaking must be above 0.");
  if (recipe.steps === 0 && !imitation) fault("steps", "must be 1 or more, unless the recipe imitates.");
  if (imitation && recipe.play === "simulated")
    fault("imitation", "a model that only listens has no moves to imitate.");
  if (reinforces(recipe) && recipe.play === "simulated")
    fault("play", "a model is rewarded only for its own moves. Use the variant L, or let the model play.");
  if (recipe.witnessed && (recipe.play === "model" || recipe.impostor !== "simulated" || recipe.selfPlay.rounds > 0))
    fault("witnessed", "deals can be chosen only where simulated players walk the ship, the impostor among them.");
  if (weights.game && recipe.meetings) fault("meetings", "a game that is stopped early has no winner to reward.");
  if (weights.speaking && !recipe.options.surveyEachMessage)
    fault("options", "the speaking reward needs surveyEachMessage.");
  if (frozenListeners > 0 && !recipe.from && !imitation)
    fault("from", 'a frozen listener needs an adapter. Train the variant L first, or write "frozenListeners: 0".');
  if (frozenListeners > fewest - 2)
    fault("frozenListeners", `must be ${fewest - 2} at most, to leave a crewmate to train.`);
  if (recipe.selfPlay.rounds > 0 && !reinforces(recipe)) fault("selfPlay", "it needs a variant with RL.");
  return recipe;
}

export function impostorAdapter({ impostor }: Table): { path: string[]; adapter: string }[] {
  return ["base", "simulated"].includes(impostor) ? [] : [{ path: ["impostor"], adapter: impostor }];
}

const CURVES: readonly Curve[] = [
  {
    title: "Losses",
    scale: "number",
    lines: {
      imitationLoss: "Imitation",
      listeningLoss: "Listening",
      worldModelLoss: "World model",
      policyLoss: "Policy",
      valueLoss: "Value",
    },
  },
  {
    title: "Naming the impostor before the vote",
    scale: "share",
    lines: {
      accuracy: "All crewmates",
      accuracySaw: "Saw the kill",
      accuracyHeard: "Only heard of it",
      chance: "Chance",
    },
  },
  {
    title: "Speaking reward for a message",
    scale: "number",
    lines: { othersGain: "The others' beliefs", ownGain: "The speaker's own", impostorGain: "The impostor's reward" },
  },
  {
    title: "False claims",
    scale: "share",
    lines: { claiming: "Messages that claim to have seen something", falseClaims: "Messages with a false claim" },
  },
  { title: "Divergence", scale: "number", lines: { kl: "KL for each token", entropy: "Entropy" } },
  { title: "Win rate", scale: "share", lines: { crewWins: "Crew", impostorWins: "Impostor" } },
];

export const LISTENER: Method<ListenerRecipe> = {
  title: "Listen and speak in Among Us",
  schema,
  check,
  adapters: (recipe) => [
    ...(recipe.from ? [{ path: ["from"], adapter: recipe.from }] : []),
    ...impostorAdapter(recipe),
  ],
  steps: ({ imitation, steps, selfPlay }) => (imitation?.steps ?? 0) + steps + 2 * selfPlay.rounds * selfPlay.steps,
  curves: () => CURVES,
};
