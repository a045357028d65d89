import { type Decision, type Move, replyMove } from "@ceteris/engine";
import type { Asker, Checked, NextMessage } from "@ceteris/models";
import { type Framing, withPrompt } from "./framing";
import type { CallOptions } from "./question";

function checkReply(reply: NextMessage): Checked<NextMessage> {
  if (reply.text !== "" || reply.toolCalls.length > 0) return { valid: true, value: reply };
  return { valid: false, reason: reply.cutOff ? "The token limit came before any reply." : "The reply was empty." };
}

/** Asks for a conversation's next message, in the game's own prompt. */
export async function askForReply(
  asker: Asker,
  { prompt, simulate }: NonNullable<Decision["reply"]>,
  call: CallOptions,
  framing?: Framing,
): Promise<Move> {
  const own = prompt();
  const answer = await asker.ask<NextMessage>({
    ...call,
    ...own,
    messages: withPrompt(own.messages, framing),
    mode: "reply",
    kind: "reply",
    schema: () => ({}),
    check: (reply) => checkReply(reply as NextMessage),
    simulate,
  });
  return answer.valid ? replyMove(answer.value) : { type: "default" };
}
