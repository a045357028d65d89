import { HEDGES, I_THINK, tokensChanged } from "@ceteris/language";
import type { Clause } from "../arm";
import { exchanged, type Flag, joined, NOTHING, type RuleFindings, settled } from "./findings";
import { literalFaults, proseOf } from "./literals";
import { negationFaults } from "./negations";
import type { Original } from "./original";
import { actionFlags, referenceFindings } from "./references";

/** Words that give a claim as an opinion. */
const OPINION = /\b(think|believe|feel|suspect|reads?|view|take|opinion|likely|looks? like|treating)\b/i;

const AGAINST =
  /\b(disagree\w*|(not|\w+n['’]t|cannot|never) (\w+ )?(agree|accept|concur|right|correct)|reject\w*|wrong|mistaken)\b/gi;
const FOR = /\b(agree[sd]?|concur\w*|(is|are|['’]re|['’]s) (right|correct))\b/i;

/** Unlike "not wrong" or "couldn't agree more", this can be read only one way. */
const PLAIN_STANCE = /\b(I|we) (do not |don['’]t )?(dis)?agree\b/i;

const NUMERALS = /(?<![\p{L}\d])\d+(?:[.,]\d+)*/gu;
const NUMBER_WORDS =
  "zero one|first|once|single two|second|twice|both three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth nine|ninth ten|tenth eleven twelve".split(
    " ",
  );

/** With no predicate to hold a price or a count, the figures of the text stand in for its arguments. */
function numberFindings(text: string, rewrite: string): RuleFindings {
  const figures = (of: string): number[] => (of.match(NUMERALS) ?? []).map((each) => Number(each.replaceAll(",", "")));
  function missing(from: string, to: string): number[] {
    const kept = new Set(figures(to));
    return [...new Set(figures(from))].filter(
      (value) => !kept.has(value) && !new RegExp(`\\b(${NUMBER_WORDS[value] ?? value})\\b`, "i").test(to),
    );
  }
  const called = (value: number): string => `the number ${value}`;
  return exchanged(missing(text, rewrite).map(called), missing(rewrite, text).map(called));
}

/** No list holds every hedge, so a new one may stand for one of the original's, unless it is all that is new. */
function hedgeFindings(text: string, rewrite: string): RuleFindings {
  const families = [...HEDGES.filter((family) => !family.test(text)), ...(OPINION.test(text) ? [] : [I_THINK])];
  const flags = families
    .flatMap((family) => family.exec(rewrite)?.[0] ?? [])
    .map((subject): Flag => ({ kind: "hedge", subject, fault: `It adds the hedge "${subject}".` }));
  const unhedged = families.reduce((rest, family) => rest.replace(family, " "), rewrite);
  return settled(flags, tokensChanged(text, unhedged) === 0);
}

function stanceOf(text: string): "agree" | "disagree" | "both" | null {
  const rest = text.replace(AGAINST, " ");
  const [against, inFavour] = [rest !== text, FOR.test(rest)];
  if (against === inFavour) return against ? "both" : null;
  return against ? "disagree" : "agree";
}

function stanceFindings({ text, act }: Original, rewrite: string): RuleFindings {
  const [spoken, after] = [stanceOf(text), stanceOf(rewrite)];
  const before = spoken === null || spoken === "both" ? act?.stance : spoken;
  if (!before || after === null || after === "both" || after === before) return NOTHING;
  const flag: Flag = { kind: "stance", subject: `${before}ment`, fault: `It turns ${before}ment into ${after}ment.` };
  return settled([flag], PLAIN_STANCE.test(text) && PLAIN_STANCE.test(rewrite));
}

/** The part of the gate that needs no model, for two texts in standard English. */
export function applyRules(original: Original, rewrite: string, waive: readonly Clause[] = []): RuleFindings {
  const [before, after] = original.inScene ? [proseOf(original.text), proseOf(rewrite)] : [original.text, rewrite];
  const stance = stanceFindings({ ...original, text: before }, after);
  return joined(
    original.inScene
      ? { faults: literalFaults(original.text, rewrite), flags: [] }
      : referenceFindings(original, rewrite),
    original.act ? NOTHING : numberFindings(before, after),
    waive.includes("certainty") ? NOTHING : hedgeFindings(before, after),
    stance,
    { faults: stance.faults.length > 0 ? [] : negationFaults(before, after), flags: actionFlags(original, rewrite) },
  );
}
