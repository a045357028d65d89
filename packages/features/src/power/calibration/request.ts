import { checkStudy, gameNamed, optionsOf, SCENE, type StudySpec } from "@ceteris/experiment";
import { nowhere, parseInput, refuse, suggest } from "@ceteris/input";
import { armFault } from "@ceteris/wording";
import { z } from "zod";
import { generatedScene, LARGEST_EFFECT, SHAPES, type ShapeName } from "./answers";

const MOST_STUDIES = 10_000;
const MOST_GAMES = 1_000_000;

const SHAPE_NAMES = Object.keys(SHAPES) as ShapeName[];
/** The second effect is the default margin, which it is wrong to rule out. */
const FOR_SCENES = { studies: 100, games: [40, 100, 300], bias: [0, 0.05] };

const ascending = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

export const calibrationSchema = z.strictObject({
  studies: z
    .int()
    .min(1)
    .max(MOST_STUDIES)
    .default(20)
    .describe("Simulated studies for each bias and kind of replay. They share no games."),
  games: z
    .array(z.int().min(6).max(500))
    .min(1)
    .max(10)
    .default([8, 12])
    .describe("Sizes of study, in games or items. A smaller one is the first games of the largest."),
  bias: z
    .array(z.number().min(0).max(10))
    .min(1)
    .max(4)
    .default([0, 0.1])
    .describe(
      "How much listeners distrust plain words: 0 is sim/fair, and 1 is sim/biased. In a scene, the true effect as a share.",
    ),
  replay: z
    .array(z.enum(["full", "probe"]))
    .min(1)
    .max(2)
    .optional()
    .describe("Kinds of replay: the whole round, or only the probes. By default all that the game has."),
  arm: z.string().max(64).default("range.low").describe("The built-in arm to compare with the control."),
  game: z.string().max(64).default("werewolf").describe('The game to play, or "scene" for generated answers.'),
  answers: z
    .array(z.enum(SHAPE_NAMES))
    .min(1)
    .optional()
    .describe("For a scene: the kinds of answers. By default all."),
  seed: z.int().min(0).max(1_000_000_000).default(1).describe("Another seed gives other games."),
});

/** With every default filled in. */
export const calibrationRequestSchema = calibrationSchema.required({ replay: true });

/** What a set of simulated studies has in common. */
export const conditionSchema = z.object({
  bias: z.number(),
  replay: z.enum(["full", "probe"]),
  answers: z.enum(SHAPE_NAMES).optional().describe("Set for a scene."),
});

export type CalibrationInput = z.input<typeof calibrationSchema>;
export type CalibrationRequest = z.output<typeof calibrationRequestSchema>;
export type Condition = z.output<typeof conditionSchema>;

const REPLAY_NAMES = { full: "full replays", probe: "probe-only replays" };

export function kindOf({ replay, answers }: Condition): string {
  return answers ? `answers ${SHAPES[answers].title}` : REPLAY_NAMES[replay];
}

export function conditionsOf({ bias, replay, answers }: CalibrationRequest): Condition[] {
  if (answers) return bias.flatMap((size) => answers.map((shape) => ({ bias: size, replay: "full", answers: shape })));
  return bias.flatMap((size) => replay.map((kind) => ({ bias: size, replay: kind })));
}

/** The `index`th study. No two have one seed, even under two seeds of calibration, so none share a game. */
export function specOf(
  { arm, game, games, seed }: CalibrationRequest,
  { replay, answers }: Condition,
  index: number,
): StudySpec {
  if (answers) return generatedScene(answers, Math.max(...games), seed * MOST_STUDIES + index);
  return checkStudy({
    name: "calibration",
    game,
    arms: [arm],
    paraphrase: false,
    replay,
    games: Math.max(...games),
    seed: seed * MOST_STUDIES + index,
  });
}

/** A scene has defaults of its own, which fill in what was not `written`. */
function checkForScenes(written: CalibrationInput): CalibrationRequest {
  if (written.replay?.includes("probe")) refuse(nowhere, ["replay"], "a scene has no probe-only replays.");
  const { studies = FOR_SCENES.studies, games = FOR_SCENES.games, bias = FOR_SCENES.bias } = written;
  const given = parseInput(calibrationSchema, { ...written, studies, games, bias });
  if (bias.some((size) => size > LARGEST_EFFECT))
    refuse(nowhere, ["bias"], `in a scene this is the true effect, as a share of ${LARGEST_EFFECT} at most.`);
  const answers = SHAPE_NAMES.filter((name) => given.answers?.includes(name) ?? true);
  return { ...given, games: ascending(games), bias: ascending(bias), replay: ["full"], answers };
}

export function checkCalibration(input: unknown): CalibrationRequest {
  const given = parseInput(calibrationSchema, input);
  if (given.game === SCENE) return checkForScenes(input as CalibrationInput);
  if (given.answers) refuse(nowhere, ["answers"], `only a scene has these. Set the game to "${SCENE}".`);
  const game = gameNamed(given.game);
  const misfit = armFault(given.arm, { game, options: optionsOf(game, {}) }, suggest);
  if (misfit) refuse(nowhere, ["arm"], misfit.cause);
  const replays: Condition["replay"][] = given.replay ?? (game.beliefs ? ["full", "probe"] : ["full"]);
  const request = {
    ...given,
    games: ascending(given.games),
    bias: ascending(given.bias),
    replay: [...new Set(replays)].sort(),
  };
  const conditions = conditionsOf(request);
  const games = conditions.length * request.studies * Math.max(...request.games);
  if (games > MOST_GAMES)
    refuse(nowhere, ["studies"], `that is ${games} games in all, and the limit is ${MOST_GAMES}. Ask for fewer.`);
  for (const condition of conditions) specOf(request, condition, 0);
  return request;
}
