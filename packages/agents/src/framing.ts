// What a study's condition adds to all that one seat is asked.
import type { Poll } from "@ceteris/engine";
import { type Message, withSystemPart } from "@ceteris/models";

export interface Naming {
  /** A text as it reads with the players' names in it. */
  show(text: string): string;
  /** An answer as the game's record has it, with no such names. */
  read(answer: unknown): unknown;
}

export interface Framing {
  naming?: Naming;
  /** Ends the system prompt. */
  prompt?: string;
}

export function withPrompt(messages: readonly Message[], { naming, prompt }: Framing = {}): readonly Message[] {
  return prompt ? withSystemPart(messages, naming?.show(prompt) ?? prompt) : messages;
}

/** The rules are left as they are: they are about nobody, and every seat's prompt starts with them. */
export function framedPoll(poll: Poll, framing: Framing | undefined): Poll {
  if (!framing) return poll;
  const show = (text: string): string => framing.naming?.show(text) ?? text;
  const named = poll.context.messages.map((message) =>
    message.role === "system" ? message : { ...message, parts: message.parts.map(show) },
  );
  const context = { ...poll.context, messages: withPrompt(named, framing) };
  return { ...poll, context, question: poll.question && show(poll.question) };
}
