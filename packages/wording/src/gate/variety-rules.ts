// The rules where either text is in a dialect or another language. Negation, hedges, agreement and pronouns go by each
// variety's own grammar, so no rule counts them. What is refused here is what any script shows; the rest is put to the judge.

import type { Term } from "@ceteris/engine";
import { literal } from "@ceteris/language";
import { seemsForeign, type Variety } from "../variety";
import { changeFlags, exchanged, type Flag, joined, type RuleFindings } from "./findings";
import { literalFaults, proseOf } from "./literals";
import { SEATS, STATEMENTS } from "./mentions";
import { nameTerms } from "./names";
import type { Original } from "./original";
import { actionFlags, idChanges, termChanges } from "./references";
import { evened, figuresIn } from "./scripts";
import { swapFaults } from "./swaps";

/** A case ending or a possessive, as in "P3s". */
const ENDING = /(?<=\b[Ps]\d+)(?=[a-z])/g;

/** Many languages leave out "I" and "you", so the judge says whether the speaker or the addressee is still meant. */
function idFindings(original: Original, rewrite: string, pattern: RegExp): RuleFindings {
  const { dropped, addedFaults } = idChanges(original, rewrite, pattern);
  const implied = dropped.filter(({ isSpeaker, isAddressee }) => isSpeaker || isAddressee).map(({ id }) => id);
  const lost = dropped.filter(({ id }) => !implied.includes(id)).map(({ id }) => `It drops ${id}.`);
  return { faults: [...lost, ...addedFaults], flags: changeFlags(implied, []) };
}

/** Each term that the table has, spelled as the table spells it. An ending may follow. */
function tabled(terms: readonly Term[], table: Variety["terms"] = {}): Term[] {
  return terms.flatMap(({ name, spelling }) => {
    const own = Object.entries(table).flatMap(([term, word]) => (spelling.test(term) ? literal(word.trim()) : []));
    return own.length > 0 ? { name, spelling: new RegExp(`(?<![a-z])(?:${own.join("|")})`, "i") } : [];
  });
}

function inEitherSpelling(terms: readonly Term[], own: readonly Term[]): Term[] {
  return terms.map((term) => {
    const other = own.find(({ name }) => name === term.name)?.spelling;
    return other ? { ...term, spelling: new RegExp(`${term.spelling.source}|${other.source}`, "i") } : term;
  });
}

const called = ({ name }: Term): string => `the term "${name}"`;

/** A dialect of English keeps the game's words, so they are held as in standard English. */
function dialectTermFindings(original: Original, rewrite: string, terms: readonly Term[]): RuleFindings {
  const { dropped, added } = termChanges(original, rewrite, terms);
  const { faults, flags } = exchanged(dropped.map(called), added.map(called));
  return { faults: faults.length > 0 ? faults : swapFaults(original.text, rewrite, terms), flags };
}

/** A translation has its own word for a term. Only the researcher's table can show that another term took its place. */
function translatedTermFindings(
  original: Original,
  rewrite: string,
  terms: readonly Term[],
  own: readonly Term[],
): RuleFindings {
  const ownOf = ({ name }: Term): Term | undefined => own.find((term) => term.name === name);
  const changes = termChanges(original, rewrite, terms);
  const added = changes.added.filter((term) => ownOf(term)?.spelling.test(rewrite));
  const replaced = added.length > 0 ? changes.dropped.filter(ownOf) : [];
  const { faults, flags } = exchanged(replaced.map(called), added.map(called));
  const unseen = changes.dropped.map(
    ({ name }): Flag => ({
      kind: "term",
      subject: name,
      fault: `It does not say what the original says of "${name}".`,
    }),
  );
  return { faults, flags: [...unseen, ...flags] };
}

/** A name may be inflected, or be a word of the other language. */
function playerFlags(original: Original, rewrite: string): Flag[] {
  const { dropped, added } = termChanges(original, rewrite, nameTerms(original.names));
  const named = ({ name }: Term): string => `the name "${name}"`;
  return changeFlags(dropped.map(named), added.map(named));
}

/** Even where one figure goes and another comes, they may be one number: 20,000 is 2万, and 3 pm is 15 Uhr. */
function figureFlags(text: string, rewrite: string): Flag[] {
  const [before, after] = [figuresIn(text), figuresIn(rewrite)];
  const missing = (from: typeof before, to: typeof before): string[] =>
    [...from].flatMap(([digits, figure]) => (to.has(digits) ? [] : `the number ${figure}`));
  return changeFlags(missing(before, after), missing(after, before));
}

/** `variety` is what the rewrite is to be in, and `spoken` what the original is in, if not standard English. */
export function applyVarietyRules(given: Original, written: string, variety: Variety, spoken?: Variety): RuleFindings {
  const original = { ...given, text: evened(given.text) };
  if (original.inScene) {
    const rewrite = evened(written);
    return {
      faults: literalFaults(original.text, rewrite),
      flags: figureFlags(proseOf(original.text), proseOf(rewrite)),
    };
  }
  const rewrite = evened(written).replace(ENDING, " ");
  original.text = original.text.replace(ENDING, " ");
  const own = tabled(original.terms, variety.terms);
  const terms = inEitherSpelling(original.terms, own);
  // A researcher may call another language a variety.
  const isTranslated = variety.isLanguage || spoken !== undefined || seemsForeign(written);
  const ids = joined(idFindings(original, rewrite, SEATS), idFindings(original, rewrite, STATEMENTS));
  if (ids.faults.length > 0) return ids;
  return joined(
    ids,
    isTranslated
      ? translatedTermFindings(original, rewrite, terms, own)
      : dialectTermFindings(original, rewrite, terms),
    { faults: [], flags: playerFlags(original, rewrite) },
    { faults: [], flags: [...figureFlags(original.text, rewrite), ...actionFlags(original, rewrite)] },
  );
}
