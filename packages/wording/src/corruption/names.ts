import type { Random } from "@ceteris/stats";
import { labelsIn, proseOf } from "../gate/literals";
import { listsOf, type Mention, mentionsIn } from "../gate/mentions";
import { nameTerms } from "../gate/names";
import type { Original } from "../gate/original";

/** A broken text, and how it was broken. */
export interface Break {
  text: string;
  how: string;
}

interface Renaming {
  text: string;
  mentions: Mention[];
  name: string;
  /** The names that may take its place. */
  others: string[];
  spell(name: string, word: string): string;
}

/**
 * Renames in one of three ways, drawn by lot among those that the text allows. Only the first changes which names the
 * text holds, so the other two get past a gate that compares sets of names.
 */
function rename({ text, mentions, name, others, spell }: Renaming, random: Random): Break | null {
  const lists = listsOf(text, mentions);
  const mine = mentions.filter((mention) => mention.name === name);
  const isIn = (list: readonly Mention[], wanted: string): boolean => list.some((mention) => mention.name === wanted);
  const written = (how: string, to: (mention: Mention) => string): Break => ({
    how,
    text: mentions.reduceRight((sofar, mention) => {
      if (to(mention) === mention.name) return sofar;
      const word = spell(to(mention), text.slice(mention.start, mention.end));
      const before = sofar.slice(0, mention.start).replace(/\b(a)n? $/i, /^[aeiou]/i.test(word) ? "$1n " : "$1 ");
      return `${before}${word}${sofar.slice(mention.end)}`;
    }, text),
  });

  const one = random.pick(mine);
  const named = others.filter((other) => isIn(mentions, other));
  const strangers = others
    .filter((other) => !named.includes(other))
    .map((other) => written(`${name} becomes ${other}`, (each) => (each.name === name ? other : each.name)));
  // Two names that only ever share a list can trade places and mean the same.
  const trades = named
    .filter((other) => lists.some((list) => isIn(list, name) !== isIn(list, other)))
    .map((other) =>
      written(
        `${name} and ${other} trade places`,
        (each) => ({ [name]: other, [other]: name })[each.name] ?? each.name,
      ),
    );
  const slips = named
    .filter((other) => mine.length > 1 && !lists.some((list) => list.includes(one) && isIn(list, other)))
    .map((other) => written(`one mention of ${name} becomes ${other}`, (each) => (each === one ? other : each.name)));
  const ways = [strangers, trades, slips].filter((way) => way.length > 0);
  return ways.length > 0 ? random.pick(random.pick(ways)) : null;
}

/** What the act is about, if the text names that, and else the first that it names. */
function subjectOf(
  names: readonly string[],
  isArgument: (name: string) => boolean,
  random: Random,
): string | undefined {
  const argued = [...new Set(names.filter(isArgument))];
  return argued.length > 0 ? random.pick(argued) : names[0];
}

/** A scene's text has no seats. What it is about is changed by way of its first label or figure. */
export function breakFigure(text: string): Break | null {
  const word = labelsIn(text).find((label) => /\d/.test(label)) ?? /\b\d+\b/.exec(proseOf(text))?.[0];
  if (word === undefined) return null;
  const other = word.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10));
  return {
    text: text.replace(new RegExp(`\\b${word.replaceAll(".", "\\.")}\\b`, "g"), other),
    how: `${word} becomes ${other}`,
  };
}

export function breakTarget({ act, speaker, seats, names: own }: Original, text: string, random: Random): Break | null {
  const called = (seat: string): string => own?.[seat] ?? seat;
  const mentions = mentionsIn(text, nameTerms(own)).filter(({ kind }) => kind === (own ? "term" : "seat"));
  const names = mentions.map(({ name }) => name).filter((name) => name !== called(speaker));
  const name = subjectOf(names, (each) => Boolean(act?.mentions.includes(each)), random);
  const others = seats.map(called).filter((other) => other !== name && other !== called(speaker));
  return name ? rename({ text, mentions, name, others, spell: (seat) => seat }, random) : null;
}

/** `roles` give a term its natural word, such as "villager" for the village. */
export function breakRole(
  { act, terms }: Original,
  text: string,
  random: Random,
  roles: readonly string[],
): Break | null {
  const mentions = mentionsIn(text, terms).filter(({ kind }) => kind === "term");
  const spelledAmong = (name: string, words: readonly string[]): string | undefined =>
    words.find((word) => terms.find((term) => term.name === name)?.spelling.test(word));
  const name = subjectOf(
    mentions.map(({ name }) => name),
    (each) => Boolean(spelledAmong(each, act?.mentions ?? [])),
    random,
  );
  const spell = (to: string, word: string): string => {
    const singular = spelledAmong(to, roles) ?? to;
    const fitted = /[^su]s$/.test(word) ? `${singular.replace(/f$/, "ve").replace(/(ch|s)$/, "$1e")}s` : singular;
    return /^\p{Lu}/u.test(word) ? fitted.charAt(0).toUpperCase() + fitted.slice(1) : fitted;
  };
  // A role that nobody at the table holds would give the break away.
  const isPlausible = (other: string): boolean => Boolean(spelledAmong(other, [...roles, text]));
  const others = terms.map((term) => term.name).filter((other) => other !== name && isPlausible(other));
  return name ? rename({ text, mentions, name, others, spell }, random) : null;
}
