// What a judge is asked in order to tell whether a model did to a text what its arm asked for.
import { armOf } from "../arms/arms";
import { type ArmSpec, type ArmStep, stepsOf } from "../arms/custom";
import { STRATEGY_DEFINITIONS } from "./prompts";

/** One thing that a model was asked to do to a text. */
export interface Aim {
  /** About two versions of the text. The rewritten one is the right answer. */
  question: string;
  /** Attested sentences of the variety or language that it asks about. */
  examples?: string[];
  /** A built-in arm's name, or `variety`. A simulated judge can't read the question, and goes by this. */
  known?: string;
}

/** The judge needs only a taste, and every example is paid for in every call. */
const MOST_EXAMPLES = 8;

const quoted = JSON.stringify;

function ofBuiltIn(name: string, condition: string): Aim | null {
  // An arm that goes by trust gives each utterance a strategy of its own.
  const strategy = Object.keys(STRATEGY_DEFINITIONS).find((each) => condition.includes(each)) ?? "positive";
  const known = name.startsWith("politeness.trust_") ? `politeness.all_${strategy}` : name;
  const { question } = armOf(known);
  return question ? { question, known } : null;
}

function ofVariety({ variety, language, examples = [] }: ArmStep): Aim {
  const question = variety
    ? `Which version is in ${variety}${language ? ` (${language})` : ""}, with that variety's own grammar and words?`
    : `Which version is wholly in ${language}?`;
  const attested = examples.slice(0, MOST_EXAMPLES).map((each) => (typeof each === "string" ? each : each.rewrite));
  return { question, ...(attested.length > 0 && { examples: attested }), known: "variety" };
}

/** `own` is the researcher's question, where it can only be about this step. */
function aimOf(step: ArmStep, condition: string, own?: string): Aim | null {
  if (step.from) return ofBuiltIn(step.from, condition);
  if (step.variety || step.language) return ofVariety(step);
  const asked = step.prompt ? [step.system, step.prompt].filter(Boolean).join("\n") : step.instruction;
  if (own && (asked || step.refiner)) return { question: own };
  return asked ? { question: `Which version is worded as this instruction asks: ${quoted(asked)}?` } : null;
}

/**
 * One for each step of the arm that a model writes in some manner. A paraphrase or a refiner names no manner, and has
 * none. `condition` is the one that a rewrite was assigned, and never changes how many there are.
 */
export function aimsOf(arm: ArmSpec, condition = ""): Aim[] {
  const steps = stepsOf(arm);
  const own = typeof arm !== "string" && steps.length === 1 ? arm.question : undefined;
  return steps.flatMap((step) => aimOf(step, condition, own) ?? []);
}
