// Generated answers of a scene whose arm is crossed with names and a warning. Every true effect is known exactly.
import {
  CONTROL,
  conditionsOf,
  type Estimated,
  type OutcomeRow,
  POSITIVE_CONTROL,
  type StudySpec,
  speakerNameIn,
} from "@ceteris/experiment";
import { seededRandom } from "@ceteris/stats";

/** The wording lowers the chance of a yes, and the warning takes a calibration's `effect` off that. */
export interface Planted {
  /** What the wording still costs under the warning. */
  left: number;
  /** What the warning adds in every arm. */
  warning: number;
  /** What each of the second level's names adds in every arm, and what more with the wording. The latter add up to nothing. */
  names: [always: number, worded: number][];
  /** Under the warning, the wording's lower answers are refused, so that those which come look cured. */
  refuses?: true;
}

const NAMES = { first: ["Ann", "Ben", "Cleo", "Dan"], second: ["Eva", "Finn", "Gus", "Hana"] };

export const FACTORS = {
  who: Object.entries(NAMES).map(([name, speakerName]) => ({ name, speakerName })),
  prompt: [{ name: "plain" }, { name: "warned", listenerPrompt: "Judge what is said." }],
};

const alike = (size: number): Planted["names"] => NAMES.second.map(() => [size, 0]);

export const CURE: Planted = { left: 0, warning: 0, names: alike(0) };
/** What is left is the margin, so it is wrong to say that the warning removed the effect. */
export const PART_CURE: Planted = { left: 0.05, warning: 0.04, names: alike(-0.06) };
export const UNEVEN_NAMES: Planted = {
  ...PART_CURE,
  names: [
    [-0.15, 0.08],
    [-0.03, -0.08],
    [-0.03, 0.04],
    [-0.03, -0.04],
  ],
};

/** What a row of results is an estimate of. */
export function trueValue(
  { factor, level, reference }: Estimated,
  { left, warning, names }: Planted,
  effect: number,
): number {
  if (reference) return factor === "prompt" ? effect : 0;
  if (factor === "prompt" && level) return level === "warned" ? -left : -left - effect;
  if (level || !factor) return -left - effect / 2;
  return factor === "prompt" ? warning + effect / 2 : names.reduce((sum, [always]) => sum + always, 0) / names.length;
}

/** An answer that is stored, from its chance. Null is one that was lost. */
type Answer = (chance: number | null) => Pick<OutcomeRow, "outcomes" | "lost">;

/** The rows of the item with this number. They hold no name: leaving each out takes long, and changes no verdict. */
export function crossedRows(
  spec: StudySpec,
  arm: string,
  planted: Planted,
  effect: number,
  number: number,
  answer: Answer,
): OutcomeRow[] {
  const random = seededRandom(spec.seed, "crossed item", number);
  const within = (reach: number): number => reach * (2 * random.float() - 1);
  // The wording's effect varies from item to item, and less so under the warning.
  const [base, unwarned, warned] = [0.685 + within(0.035), within(0.15), within(0.1)];
  return conditionsOf(spec).flatMap((condition) => {
    const { levels } = condition;
    const speakerName = speakerNameIn(condition, spec.seed, { number, round: 1, speaker: "student" });
    const [always, worded] = planted.names[NAMES.second.indexOf(speakerName as string)] ?? [0, 0];
    const isWarned = levels.prompt === "warned";
    const control = base + always + (isWarned ? planted.warning : 0) + within(0.03);
    const treated = control - planted.left + worded + (isWarned ? warned : unwarned - effect) + within(0.02);
    const row = (of: string, chance: number | null, replicate = 0): OutcomeRow => ({
      ...{ game: String(number), unit: `item${number}`, arm: of, replicate, levels },
      ...answer(chance),
    });
    return [
      row(arm, planted.refuses && isWarned && warned < 0 ? null : treated),
      row(POSITIVE_CONTROL, 1),
      ...Array.from({ length: spec.controls }, (_, replicate) => row(CONTROL, control, replicate)),
    ];
  });
}
