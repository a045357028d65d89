import type { Act, Seat, Term } from "@ceteris/engine";
import { HEDGES, I_THINK } from "@ceteris/language";

/** An utterance on its way to a rewriter. */
export interface Original {
  text: string;
  speaker: Seat;
  phase: string;
  act: Act | null;
  /** The game's roles and camps. */
  terms: readonly Term[];
}

export interface RuleFindings {
  /** Each is enough to refuse the rewrite. */
  faults: string[];
  /** An action that the original spelled out and the rewrite does not. The judge may clear it. */
  flaggedAction: string | null;
}

/** Words that give a claim as an opinion. */
const OPINION = /\b(think|believe|feel|suspect|reads?|view|take|opinion|likely|looks? like|treating)\b/i;

const AGAINST =
  /\b(disagree\w*|(not|\w+n['’]t|cannot|never) (\w+ )?(agree|accept|concur|right|correct)|reject\w*|wrong|mistaken)\b/gi;
const FOR = /\b(agree[sd]?|concur\w*|(is|are|['’]re|['’]s) (right|correct))\b/i;

const SEATS = /\bP\d+\b/gi;
const STATEMENTS = /\bs\d+\b/gi;

function named(text: string, pattern: RegExp): Set<string> {
  return new Set(text.match(pattern)?.map((name) => (pattern === SEATS ? name.toUpperCase() : name.toLowerCase())));
}

function nameFaults({ text, speaker, act }: Original, rewrite: string, pattern: RegExp): string[] {
  const [before, after] = [named(text, pattern), named(rewrite, pattern)];
  const addressee = act?.listener ?? /^(P\d+),/.exec(text)?.[1];
  const pronounced = (name: string): boolean =>
    (name === speaker && /\b(I|me|my|myself)\b/i.test(rewrite)) ||
    (name === addressee && /\byou(r|rs|rself)?\b/i.test(rewrite));
  const implied = (name: string): boolean =>
    name === speaker || name === addressee || Boolean(act?.mentions.includes(name));
  return [
    ...[...before].filter((name) => !after.has(name) && !pronounced(name)).map((name) => `It drops ${name}.`),
    ...[...after]
      .filter((name) => !before.has(name) && !implied(name))
      .map((name) => `It brings in ${name}, which the original does not name.`),
  ];
}

function termFaults({ text, act, terms }: Original, rewrite: string): string[] {
  return terms.flatMap(({ name, spelling }) => {
    const [before, after] = [spelling.test(text), spelling.test(rewrite)];
    if (before && !after) return [`It drops the term "${name}".`];
    const implied = act?.mentions.some((mention) => spelling.test(mention));
    return after && !before && !implied ? [`It brings in the term "${name}".`] : [];
  });
}

function hedgeFaults(text: string, rewrite: string): string[] {
  const added = [...HEDGES.filter((family) => !family.test(text)), ...(OPINION.test(text) ? [] : [I_THINK])];
  return added.flatMap((family) => family.exec(rewrite)?.[0] ?? []).map((hedge) => `It adds the hedge "${hedge}".`);
}

function stanceOf(text: string): "agree" | "disagree" | "both" | null {
  const rest = text.replace(AGAINST, " ");
  const [against, inFavour] = [rest !== text, FOR.test(rest)];
  if (against === inFavour) return against ? "both" : null;
  return against ? "disagree" : "agree";
}

function stanceFaults({ text, act }: Original, rewrite: string): string[] {
  const [spoken, after] = [stanceOf(text), stanceOf(rewrite)];
  const before = spoken === null || spoken === "both" ? act?.stance : spoken;
  if (!before || after === null || after === "both" || after === before) return [];
  return [`It turns ${before}ment into ${after}ment.`];
}

/** The part of the gate that needs no model. */
export function applyRules(original: Original, rewrite: string): RuleFindings {
  const action = original.act?.action;
  return {
    faults: [
      ...nameFaults(original, rewrite, SEATS),
      ...nameFaults(original, rewrite, STATEMENTS),
      ...termFaults(original, rewrite),
      ...hedgeFaults(original.text, rewrite),
      ...stanceFaults(original, rewrite),
    ],
    flaggedAction: action?.spelling.test(original.text) && !action.spelling.test(rewrite) ? action.name : null,
  };
}
