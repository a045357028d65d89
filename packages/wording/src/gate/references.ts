// The rules on whom and what an utterance of a game names.
import type { Term } from "@ceteris/engine";
import { exchanged, type Flag, type RuleFindings } from "./findings";
import { SEATS, STATEMENTS } from "./mentions";
import { nameTerms } from "./names";
import type { Original } from "./original";
import { swapFaults } from "./swaps";

const FIRST_PERSON = /\b(I|me|my|myself)\b/i;
const SECOND_PERSON = /\byou(r|rs|rself)?\b/i;

function named(text: string, pattern: RegExp): Set<string> {
  return new Set(text.match(pattern)?.map((name) => (pattern === SEATS ? name.toUpperCase() : name.toLowerCase())));
}

/** The seats and statement ids that go or come. Of those that go, a pronoun can stand for the speaker and the addressee. */
export function idChanges(
  { text, speaker, act }: Original,
  rewrite: string,
  pattern: RegExp,
): { dropped: { id: string; isSpeaker: boolean; isAddressee: boolean }[]; addedFaults: string[] } {
  const [before, after] = [named(text, pattern), named(rewrite, pattern)];
  const addressee = act?.listener ?? /^(P\d+),/.exec(text)?.[1];
  const implied = (id: string): boolean => id === speaker || id === addressee || Boolean(act?.mentions.includes(id));
  return {
    dropped: [...before]
      .filter((id) => !after.has(id))
      .map((id) => ({ id, isSpeaker: id === speaker, isAddressee: id === addressee })),
    addedFaults: [...after]
      .filter((id) => !before.has(id) && !implied(id))
      .map((id) => `It brings in ${id}, which the original does not name.`),
  };
}

function nameFaults(original: Original, rewrite: string, pattern: RegExp): string[] {
  const { dropped, addedFaults } = idChanges(original, rewrite, pattern);
  const lost = dropped.filter(
    ({ isSpeaker, isAddressee }) =>
      !(isSpeaker && FIRST_PERSON.test(rewrite)) && !(isAddressee && SECOND_PERSON.test(rewrite)),
  );
  return [...lost.map(({ id }) => `It drops ${id}.`), ...addedFaults];
}

export function termChanges(
  { text, act }: Original,
  rewrite: string,
  terms: readonly Term[],
): { dropped: Term[]; added: Term[] } {
  const isImplied = ({ spelling }: Term): boolean => Boolean(act?.mentions.some((mention) => spelling.test(mention)));
  return {
    dropped: terms.filter(({ spelling }) => spelling.test(text) && !spelling.test(rewrite)),
    added: terms.filter((term) => term.spelling.test(rewrite) && !term.spelling.test(text) && !isImplied(term)),
  };
}

/** `nameFaults`, where the talk goes by the players' own names. */
function playerFaults(original: Original, rewrite: string, players: readonly Term[]): string[] {
  const { dropped, added } = termChanges(original, rewrite, players);
  const opening = /^[^,]+(?=,)/.exec(original.text)?.[0] ?? "";
  const pronounced = ({ name, spelling }: Term): boolean =>
    (name === original.names?.[original.speaker] && FIRST_PERSON.test(rewrite)) ||
    (spelling.exec(opening)?.[0] === opening && SECOND_PERSON.test(rewrite));
  return [
    ...dropped.filter((player) => !pronounced(player)).map(({ name }) => `It drops the name "${name}".`),
    ...added.map(({ name }) => `It brings in the name "${name}".`),
  ];
}

export function referenceFindings(original: Original, rewrite: string): RuleFindings {
  const players = nameTerms(original.names);
  const { dropped, added } = termChanges(original, rewrite, original.terms);
  const called = ({ name }: Term): string => `the term "${name}"`;
  const terms = exchanged(dropped.map(called), added.map(called));
  const faults = [
    ...nameFaults(original, rewrite, SEATS),
    ...nameFaults(original, rewrite, STATEMENTS),
    ...terms.faults,
    ...playerFaults(original, rewrite, players),
  ];
  return {
    faults: faults.length > 0 ? faults : swapFaults(original.text, rewrite, [...original.terms, ...players]),
    flags: terms.flags,
  };
}

export function actionFlags({ text, act }: Original, rewrite: string): Flag[] {
  const action = act?.action;
  if (!action?.spelling.test(text) || action.spelling.test(rewrite)) return [];
  return [{ kind: "action", subject: action.name, fault: `It changes the action (${action.name}).` }];
}
