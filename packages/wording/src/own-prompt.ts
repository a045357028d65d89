// A rewriter's prompt that is wholly the researcher's, such as one that a paper published.
import type { Message } from "@ceteris/models";

export interface OwnPrompt {
  system?: string;
  user: string;
}

export const PLACEHOLDERS: readonly string[] = ["text", "speaker"];

/** One word only, so that the braces of a prompt's JSON stay as they are. */
const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

export function placeholdersIn(message: string): string[] {
  return Array.from(message.matchAll(PLACEHOLDER), (match) => match[1] as string);
}

/** One pass, so an utterance that holds `{{…}}` stays as it is. */
export function ownMessages({ system, user }: OwnPrompt, text: string, speaker: string): Message[] {
  const filled = (message: string): string[] => [
    message.replace(PLACEHOLDER, (_, name: string) => (name === "text" ? text : speaker)),
  ];
  const asked: Message = { role: "user", parts: filled(user) };
  return system === undefined ? [asked] : [{ role: "system", parts: filled(system) }, asked];
}

const QUOTED = /^["“]([^"“”]+)["”]$/;

/** A prompt that quotes the utterance is often answered in quotes, which the listeners would then hear. */
export function rewriteIn(reply: string, original: string): string {
  const whole = reply.trim();
  return QUOTED.test(original.trim()) ? whole : (QUOTED.exec(whole)?.[1]?.trim() ?? whole);
}
