// The ways in which an arm, or a step of one, changes the words. The study file tells them apart by the fields that are set.

import type { CustomArmInput } from "@ceteris/wording";

type Step = Exclude<NonNullable<CustomArmInput["steps"]>[number], string>;

/** What an arm and a step have in common. */
export type Change = Omit<Step, "name"> & Pick<CustomArmInput, "steps">;

export type Part = Exclude<keyof Change, "summary" | "plugin">;

interface Way {
  label: string;
  /** The first is the one that it can't do without. */
  shown: Part[];
  folded?: Part[];
}

export const WAYS = {
  instruction: { label: "A model follows my instruction", shown: ["instruction"], folded: ["waive"] },
  variety: {
    label: "A model puts them in a dialect",
    shown: ["variety", "examples"],
    folded: ["terms", "instruction"],
  },
  language: {
    label: "A model translates them",
    shown: ["language"],
    folded: ["variety", "examples", "terms", "instruction"],
  },
  prompt: {
    label: "A model gets my whole prompt",
    shown: ["prompt", "system"],
    folded: ["variety", "language", "terms", "waive"],
  },
  prefix: { label: "Fixed text is added", shown: ["prefix", "suffix", "per"] },
  say: { label: "My own wording takes their place", shown: ["say"] },
  from: { label: "As a built-in arm does", shown: ["from"] },
  refiner: { label: "They go through a refiner", shown: ["refiner", "gate"] },
  steps: { label: "Several changes, in steps", shown: ["steps"] },
} satisfies Record<string, Way>;

export type WayName = keyof typeof WAYS;

/** Where several are set, the first decides, and the rest add to it. */
const DECIDING = ["steps", "refiner", "from", "say", "prompt", "language", "variety"] as const;

export function wayOf(change: Change): WayName {
  const isFixed = (change.prefix ?? change.suffix) !== undefined;
  return DECIDING.find((part) => change[part] !== undefined) ?? (isFixed ? "prefix" : "instruction");
}

export function partsOf(way: WayName): Part[] {
  const { shown, folded = [] }: Way = WAYS[way];
  return [...shown, ...folded];
}

const PARTS: string[] = (Object.keys(WAYS) as WayName[]).flatMap(partsOf);

function only<Fields extends object>(fields: Fields, isKept: (key: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => isKept(key))) as Fields;
}

/** With the field that tells its way, even if that is still empty: the study's check then asks for it. */
export function inWay<Fields extends Change>(change: Fields, way: WayName): Fields {
  if (way === "prefix") return { ...change, prefix: change.prefix || (change.suffix ? undefined : "") };
  return { ...change, [way]: change[way] ?? (way === "refiner" ? { model: "" } : "") };
}

/** It keeps what both ways use. Its old way becomes the first of its steps. */
export function switched<Fields extends Change>(change: Fields, way: WayName): Fields {
  const rest = only(change, (key) => !PARTS.includes(key));
  if (way === "steps") return { ...rest, steps: [only(change, (key) => PARTS.includes(key)), { prefix: "" }] };
  return inWay({ ...rest, ...only(change, (key) => partsOf(way).includes(key as Part)) }, way);
}

/** An arm with no steps is its own one step. */
export function changesIn(arm: string | Change): Change[] {
  const steps = typeof arm === "string" ? [arm] : (arm.steps ?? [arm]);
  return steps.map((step) => (typeof step === "string" ? { from: step } : step));
}
