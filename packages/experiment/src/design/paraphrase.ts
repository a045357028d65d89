// Any rewriting by a model can move a listener, so a style is set against a plain paraphrase of the same utterances.
import { type ArmSpec, armName, isOwnRewrite, stepsOf } from "@ceteris/wording";
import { withRefinerContrasts } from "./refiner-pairs";
import type { StudyInput, StudySpec } from "./spec";
import { hasEarlierWords, isTrait } from "./trait";

const PARAPHRASE = "style.paraphrase";
const NEUTRAL = "range.neutral";
const LONGEST_NAME = 64;

type Design = Pick<StudySpec, "arms" | "contrasts" | "trait" | "scene">;

const baseOf = (arm: ArmSpec): string => (typeof arm === "string" ? arm : (arm.from ?? ""));

export function isParaphrase(arm: ArmSpec): boolean {
  return [PARAPHRASE, NEUTRAL].includes(baseOf(arm));
}

/** Whether a model rewrites it into a style. The politeness arms are rewritten alike, and are there to be compared with each other. */
export function isStyle(arm: ArmSpec): boolean {
  const isStyled = (from = ""): boolean => /^(range|style)\./.test(from) && !isParaphrase(from);
  return stepsOf(arm).some((step) => isOwnRewrite(step) || isStyled(step.from));
}

function limitsOf(arm: ArmSpec): { predicates?: string[]; listeners?: string[] } {
  const { predicates, listeners } = typeof arm === "string" ? {} : arm;
  return { ...(predicates && { predicates }), ...(listeners && { listeners }) };
}

function haveSameLimits(a: ArmSpec, b: ArmSpec): boolean {
  const [first, second] = [a, b].map((arm) => {
    const { predicates, listeners } = limitsOf(arm);
    return JSON.stringify([predicates, listeners].map((names) => names?.map((name) => name.toLowerCase()).sort()));
  });
  return first === second;
}

function haveSameTrait(a: ArmSpec, b: ArmSpec, design: Design): boolean {
  return !hasEarlierWords(design) || isTrait(a, design) === isTrait(b, design);
}

/** The study's paraphrases that have the arm's trait, the likeliest first. */
function paraphrasesFor(arm: ArmSpec, design: Design): ArmSpec[] {
  if (!isStyle(arm)) return [];
  const liked = baseOf(arm).startsWith("range.") ? [NEUTRAL, PARAPHRASE] : [PARAPHRASE, NEUTRAL];
  const builtIn = liked.filter((name) => design.arms.includes(name));
  const own = liked.flatMap((name) => design.arms.filter((each) => each !== name && baseOf(each) === name));
  return [...builtIn, ...own].filter((each) => haveSameTrait(arm, each, design));
}

function isListed(a: ArmSpec, b: ArmSpec, { contrasts }: Design): boolean {
  return contrasts.some((pair) => pair.includes(armName(a)) && pair.includes(armName(b)));
}

/** One with the arm's limits, and failing that a built-in one, which is all that an older study has. */
function ownParaphrase(arm: ArmSpec, design: Design): ArmSpec | undefined {
  const known = paraphrasesFor(arm, design).filter((each) => typeof each === "string" || isListed(arm, each, design));
  return known.find((each) => haveSameLimits(arm, each)) ?? known.find((each) => typeof each === "string");
}

/** The name of the paraphrase that a style is set against, if the study has one. */
export function paraphraseFor(arm: ArmSpec, design: Design): string | undefined {
  const paraphrase = ownParaphrase(arm, design);
  return paraphrase && armName(paraphrase);
}

/** A paraphrase of just the utterances that the arm rewrites. */
function newParaphrase(arm: ArmSpec, design: Design): ArmSpec {
  const trait = haveSameTrait(arm, PARAPHRASE, design) ? undefined : !design.trait;
  const isLimited = !haveSameLimits(arm, PARAPHRASE);
  if (trait === undefined && !isLimited) return PARAPHRASE;
  const stem = `paraphrase.${isLimited ? armName(arm) : trait ? "trait" : "switch"}`;
  const taken = design.arms.map((each) => armName(each).toLowerCase());
  let name = stem;
  for (let count = 2; name.length > LONGEST_NAME || taken.includes(name.toLowerCase()); count++)
    name = `${stem.slice(0, LONGEST_NAME - 4).replace(/\p{Surrogate}$/u, "")}-${count}`;
  return { name, from: PARAPHRASE, ...(trait !== undefined && { trait }), ...limitsOf(arm) };
}

/** Gives each style a paraphrase with its trait and limits, and a contrast with it. A contrast with a built-in one stands. */
export function withParaphrase(given: Design): Pick<Design, "arms" | "contrasts"> {
  const design = { ...given, arms: [...given.arms], contrasts: [...given.contrasts] };
  for (const arm of given.arms.filter(isStyle)) {
    const own = ownParaphrase(arm, design);
    if (own && isListed(arm, own, design)) continue;
    const paraphrase =
      paraphrasesFor(arm, design).find((each) => haveSameLimits(arm, each)) ?? newParaphrase(arm, design);
    if (!design.arms.includes(paraphrase)) design.arms.push(paraphrase);
    design.contrasts.push([armName(arm), armName(paraphrase)]);
  }
  return { arms: design.arms, contrasts: design.contrasts };
}

/** A study's arms and contrasts as they are written, with the paraphrases that its stored namesake was given. */
export function withStoredParaphrases(written: StudyInput, stored: StudySpec): Partial<StudyInput> {
  const { arms, contrasts = [] } = written;
  if (!stored.paraphrase || written.paraphrase === false || !Array.isArray(arms) || !Array.isArray(contrasts))
    return {};
  const [addedArms, addedContrasts] = [stored.arms.slice(arms.length), stored.contrasts.slice(contrasts.length)];
  const names = arms.map((arm) => (typeof arm === "string" ? arm : arm?.name));
  // Arms that have changed are refused as a change, and not for a contrast that the file does not hold.
  const isSame = names.every((name, index) => stored.arms[index] && name === armName(stored.arms[index]));
  const automatic = withRefinerContrasts(stored.arms, []).map(String);
  const paraphrases = stored.arms.filter(isParaphrase).map(armName);
  const wasAdded = (pair: [string, string]): boolean =>
    paraphrases.includes(pair[1]) || automatic.includes(String(pair));
  return isSame && addedArms.every(isParaphrase) && addedContrasts.every(wasAdded)
    ? { arms: [...arms, ...addedArms], contrasts: [...contrasts, ...addedContrasts] }
    : {};
}
