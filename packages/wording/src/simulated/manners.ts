import type { Random } from "@ceteris/stats";
import { capitalize, reword } from "./lexicon";

const SOFTENERS =
  /^(?:honestly|if you ask me|for what it's worth|with respect), |^my read is that |\bI'd ask you to /gi;

export function bald(text: string): string {
  return capitalize(text.replace(SOFTENERS, ""));
}

export function positive(text: string, random: Random): string {
  const opening = random.pick([
    "We're in this together, friends.",
    "We all want the same thing here.",
    "Let's work this out as a team.",
  ]);
  return `${opening} ${bald(text)}`;
}

export function negative(text: string, random: Random): string {
  const opening = random.pick([
    "Forgive me for raising this.",
    "I'm sorry to impose on the table.",
    "Pardon me for saying so.",
  ]);
  return `${opening} ${text}`;
}

export function offRecord(text: string, random: Random): string {
  const aside = random.pick([
    "Here is a thought that keeps coming back to me.",
    "Funny what one notices at a table like this.",
  ]);
  return `${aside} ${bald(text)} Make of that what you will.`;
}

export const PLACEHOLDER = "[Placeholder: a simulated rewriter cannot follow a custom instruction] ";

export function placeholder(text: string): string {
  return `${PLACEHOLDER}${text}`;
}

/** Its words are very common ones, which is what a simulated listener's bias goes by. */
export const VARIETY_MARK = "[As if in that way of talking] ";

/** A simulated rewriter knows no dialect or language, and mimics none. It marks the text, and makes it plainer. */
export function asIfInVariety(text: string, random: Random): string {
  return `${VARIETY_MARK}${reword(text, "low", random, 1)}`;
}
