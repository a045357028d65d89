// Dialects and languages. The rules' word lists are for standard English, which is the one way of speaking that has no `Variety`.
import { listedShare, words } from "@ceteris/language";
import { proseOf } from "./gate/literals";

type Example = string | { original: string; rewrite: string };

/** A dialect or a language. */
export interface Variety {
  name: string;
  /** It is not a kind of English, so it has its own words for everything. */
  isLanguage: boolean;
  examples?: readonly Example[];
  /** Its word for each of the game's terms. */
  terms?: Readonly<Record<string, string>>;
}

const ENGLISH = /^(en|eng|en[-_]\w+|((standard|american|british|us|uk) )*english)$/i;

/** Whether a language's name means standard English. */
export function isEnglish(name: string): boolean {
  return ENGLISH.test(name.trim());
}

/** Words that are in nearly every English sentence, and in few of any other language. */
const ENGLISH_GLUE =
  /(?<![\p{L}\p{M}])(the|and|you|your|that|this|with|from|they|what|which|have|were|would|should|because|it['’]s|\w+n['’]t)(?![\p{L}\p{M}])/iu;
const FEWEST_WORDS = 4;
/** As for the measures: English has more of its words in the list of frequencies than this, names and all. */
const ENGLISH_SHARE = 0.75;
/** Other languages have some of these too. With one of them, a text may be English chat, whose spellings are in no list. */
const SHARED_GLUE = new Set("is are be of to for not i we he she my".split(" "));
const CHAT_SHARE = 0.5;

/** Whether a text is plainly not English. A few words in Latin letters are too few to tell. */
export function seemsForeign(text: string): boolean {
  const prose = proseOf(text);
  const [letters = 0, latin = 0] = [/\p{L}/gu, /\p{sc=Latin}/gu].map((kind) => prose.match(kind)?.length);
  if (latin < letters / 2) return true;
  if (ENGLISH_GLUE.test(prose)) return false;
  // "It" stands in for each literal, and so is no sign of English.
  const all = words(prose).filter((word) => word !== "it");
  const least = all.some((word) => SHARED_GLUE.has(word)) ? CHAT_SHARE : ENGLISH_SHARE;
  return all.length >= FEWEST_WORDS && listedShare(all) < least;
}

/** A name that a prompt can use where nobody has said which language it is. */
const UNNAMED: Variety = { name: "the language of the original", isLanguage: true };

/** What an original is in. `language` is the one that its scene states; with none stated, the text has to tell. */
export function varietyOf(text: string, language?: string): Variety | undefined {
  if (language === undefined) return seemsForeign(text) ? UNNAMED : undefined;
  return isEnglish(language) ? undefined : { name: language, isLanguage: true };
}
