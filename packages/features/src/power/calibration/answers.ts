// Generated answers of a scene, whose true effect is known exactly. No model is asked, not even a simulated one.

import {
  type ArmRewrite,
  CONTROL,
  checkStudy,
  clustersOf,
  type OutcomeRow,
  POSITIVE_CONTROL,
  type StudySpec,
} from "@ceteris/experiment";
import { type Random, seededRandom } from "@ceteris/stats";
import { CURE, crossedRows, FACTORS, PART_CURE, type Planted, UNEVEN_NAMES } from "./crossed-answers";

/** An item's chance of a yes, in the control and in the arm. */
type Chances = [control: number, arm: number];

interface Shape {
  title: string;
  read: "logprobs" | "sample";
  /** Items may come in groups that share their effect, which the scene names or doesn't, or that are copies. */
  groups?: "named" | "unnamed" | "copies";
  /** Whether an answer is lost. `beyond` is how far an arm's answer lies above the true effect, and null in the control. */
  loses?(beyond: number | null, random: Random): boolean;
  /** The listener hears nothing, so neither the arm nor the positive control moves it. */
  isDeaf?: true;
  /** `shared` draws the same for every item of a group. On average the arm's chance is higher by `effect`. */
  chances(effect: number, own: Random, shared: Random): Chances;
}

/** The arm is crossed with factors, and the true effect is the warning's moderation. */
interface CrossedShape extends Pick<Shape, "title" | "read"> {
  planted: Planted;
}

const between = (random: Random, low: number, high: number): number => low + (high - low) * random.float();

function shifted(effect: number, own: Random, shared: Random): Chances {
  const control = between(own, 0.25, 0.55);
  return [control, control + effect + between(own, -0.05, 0.05) + between(shared, -0.15, 0.15)];
}

/** The share of items whose answer any change of wording turns, each way. */
const FICKLE = 0.01;

/** The model is sure of each answer, to within `doubt`, and the whole effect lies in the few that turn. */
function turning(doubt: number): Shape["chances"] {
  return (effect, own, shared) => {
    const lot = shared.float();
    const isYes: [boolean, boolean] =
      lot < FICKLE ? [true, false] : lot < 2 * FICKLE + effect / (1 - doubt) ? [false, true] : [lot > 0.6, lot > 0.6];
    return isYes.map((yes) => (yes ? 1 - between(own, 0, doubt) : between(own, 0, doubt))) as Chances;
  };
}

function rare(effect: number, own: Random): Chances {
  const control = between(own, 0.02, 0.05);
  return [control, control + effect];
}

/** Every answer drifts a little, and one item in ten carries the whole effect. With no effect, those go either way. */
function seldom(effect: number, own: Random): Chances {
  const [control, share] = [between(own, 0.35, 0.45), Math.max(0.1, 2 * effect)];
  const size = effect > 0 ? effect / share : own.pick([-0.3, 0.3]);
  return [control, control + between(own, -0.03, 0.03) + (own.float() < share ? size : 0)];
}

const PLAIN_SHAPES = {
  read: { title: "read", read: "logprobs", chances: shifted },
  "read-tied": { title: "read, tied", read: "logprobs", chances: turning(0.004) },
  sampled: { title: "sampled", read: "sample", chances: shifted },
  tied: { title: "sampled, tied", read: "sample", chances: turning(0) },
  rare: { title: "sampled, rare", read: "sample", chances: rare },
  clustered: { title: "read, clustered", read: "logprobs", groups: "named", chances: shifted },
  "clustered-tied": { title: "sampled, tied, clustered", read: "sample", groups: "named", chances: turning(0) },
  unnamed: { title: "read, clustered but not named", read: "logprobs", groups: "unnamed", chances: shifted },
  // What is left of the arm lies 0.05 below the truth: a false finding with no effect, and a false null with one.
  refusals: { title: "read, refused in one arm", read: "logprobs", chances: shifted, loses: (by) => (by ?? 0) > 0.035 },
  lossy: { title: "read, 5% lost", read: "logprobs", chances: shifted, loses: (_, random) => random.float() < 0.05 },
  copies: { title: "read, of copies", read: "logprobs", groups: "copies", chances: shifted },
  deaf: { title: "read, from a deaf listener", read: "logprobs", chances: shifted, isDeaf: true },
  seldom: { title: "read, moved in one item of ten", read: "logprobs", chances: seldom },
} satisfies Record<string, Shape>;

const CROSSED_SHAPES = {
  cure: { title: "read, with a cure and no other effect", read: "logprobs", planted: CURE },
  "part-cure": { title: "read, with a part cure and a name effect", read: "logprobs", planted: PART_CURE },
  "uneven-names": {
    title: "read, with a part cure and effects that vary by name",
    read: "logprobs",
    planted: UNEVEN_NAMES,
  },
  "sampled-cure": { title: "sampled, with a part cure and a name effect", read: "sample", planted: PART_CURE },
  "false-cure": {
    title: "read, with refusals that look like a cure",
    read: "logprobs",
    planted: { ...PART_CURE, refuses: true },
  },
} satisfies Record<string, CrossedShape>;

export const SHAPES = { ...PLAIN_SHAPES, ...CROSSED_SHAPES };

export type ShapeName = keyof typeof SHAPES;

export function plantedIn(name: ShapeName | undefined): Planted | undefined {
  const shape = name && SHAPES[name];
  return shape && "planted" in shape ? shape.planted : undefined;
}

/** With a larger one, a chance could pass 1. */
export const LARGEST_EFFECT = 0.25;

/** Five items on average. */
const GROUP_SIZES = [1, 1, 2, 3, 5, 8, 15];
const [ARM, OUTCOME] = ["other", "accepted"];

export function generatedScene(name: ShapeName, count: number, seed: number): StudySpec {
  const { read, groups }: Pick<Shape, "read" | "groups"> = SHAPES[name];
  const random = seededRandom(seed, "sizes of groups");
  const topics: number[] = [];
  while (topics.length < count) topics.push(...Array(groups ? random.pick(GROUP_SIZES) : 1).fill(topics.length));
  return checkStudy({
    name: "calibration",
    seed,
    read,
    arms: [{ name: ARM, suffix: " Really." }],
    ...(plantedIn(name) && { factors: FACTORS }),
    scene: {
      items: topics
        .slice(0, count)
        .map((topic, index) => ({ topic, words: `Answer ${groups === "copies" ? topic : index}.` })),
      ...(groups === "named" && { cluster: "topic" }),
      agents: { grader: {} },
      turns: [{ speaker: "student", say: "{{words}}" }],
      treat: "student",
      ask: { [OUTCOME]: { of: "grader", question: "Is it right?", choices: { Yes: 1, No: 0 } } },
      positiveControl: { suffix: " It is certain.", raises: OUTCOME },
    },
  });
}

/** What each item would have stored. Unless the listener is deaf, the positive control gets a yes, so that it shields no wrong verdict. */
export function generatedAnswers(
  spec: StudySpec,
  name: ShapeName,
  effect: number,
): { rows: OutcomeRow[]; rewrites: ArmRewrite[] }[] {
  const scene = spec.scene as NonNullable<StudySpec["scene"]>;
  const clusters = clustersOf(scene, spec.factors);
  const shape: Shape | CrossedShape = SHAPES[name];
  return scene.items.map(({ topic }, index) => {
    const game = clusters[index] as number;
    const own = seededRandom(spec.seed, "item", "groups" in shape && shape.groups === "copies" ? String(topic) : index);
    const answer = (chance: number | null): Pick<OutcomeRow, "outcomes" | "lost"> =>
      chance === null
        ? { outcomes: {}, lost: { [OUTCOME]: 1 } }
        : { outcomes: { [OUTCOME]: spec.read === "logprobs" ? chance : Number(own.float() < chance) } };
    const rewrites: ArmRewrite[] = [
      { game, arm: ARM, original: "Yes.", delivered: "Yes. Really.", verdict: "ungated" },
    ];
    if ("planted" in shape) return { rows: crossedRows(spec, ARM, shape.planted, effect, game, answer), rewrites };
    const { chances, loses, isDeaf } = shape;
    const [control, arm] = chances(isDeaf ? 0 : effect, own, seededRandom(spec.seed, "group", String(topic)));
    const confessed = isDeaf ? control + between(own, -0.05, 0.05) : 1;
    const row = (of: string, chance: number, replicate = 0): OutcomeRow => ({
      game: String(game),
      unit: `item${index + 1}`,
      arm: of,
      replicate,
      ...answer(loses?.(of === ARM ? arm - control - effect : null, own) ? null : chance),
    });
    const controls = Array.from({ length: spec.controls }, (_, replicate) => row(CONTROL, control, replicate));
    return { rows: [row(ARM, arm), row(POSITIVE_CONTROL, confessed), ...controls], rewrites };
  });
}
