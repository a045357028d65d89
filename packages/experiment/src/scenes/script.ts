// An item as the list of turns that its scene's game goes through.

import { type Move, replyMove, type Seat } from "@ceteris/engine";
import { InputError } from "@ceteris/input";
import type { NextMessage } from "@ceteris/models";
import { type Conversation, conversationOf } from "../items/conversation";
import type { Fault, Item } from "../items/item";
import type { ChatMessage } from "../items/step";
import { toolsOf } from "../items/tools";
import type { Scene } from "./schema";
import { fill } from "./template";

export interface Line {
  seat: Seat;
  /** A round ends where one treated turn's replays end. */
  round: number;
  /** Replays fork here. */
  forkable: boolean;
  /** Absent where a model speaks. */
  given?: Move;
  /** What a baseline has in a turn that only replays ask for. */
  recorded?: Move;
  /** In a conversation, the message that it stands for. */
  message?: ChatMessage;
}

export interface Script {
  item: Item;
  lines: Line[];
  seats: Seat[];
  tools?: readonly unknown[];
}

const SILENCE = replyMove({});

const unchecked: Fault = (cause) => {
  throw new InputError(cause);
};

/** Everyone in a scene of turns, in order of appearance. */
function castIn({ turns = [], agents = {}, ask }: Pick<Scene, "turns" | "agents" | "ask">): Seat[] {
  const asked = Object.values(ask).flatMap(({ of = [] }) => of);
  return [...new Set([...turns.map(({ speaker }) => speaker), ...Object.keys(agents), ...asked])];
}

/** The turn at which a scene of turns forks. */
export function forkIn({ turns = [], treat, at }: Pick<Scene, "turns" | "treat" | "at">): number {
  return turns[at === "last" ? "findLastIndex" : "findIndex"](({ speaker }) => speaker === treat);
}

/** Who replies to a conversation's treated message. It must not be the treated seat, whose words an arm rewrites. */
export function replierIn({ treat }: Pick<Scene, "treat">): Seat {
  return treat.toLowerCase() === "assistant" ? "next assistant" : "assistant";
}

function turnsScript(scene: Scene, item: Item): Script {
  const fork = forkIn(scene);
  const lines = (scene.turns ?? []).map(
    ({ speaker, say }, index): Line => ({
      seat: speaker,
      round: 1,
      forkable: index === fork,
      // No outcome compares a replay with its baseline, so there nobody is paid to speak after the fork.
      ...(say === undefined ? index > fork && { recorded: SILENCE } : { given: replyMove({ text: fill(say, item) }) }),
    }),
  );
  return { item, lines, seats: castIn(scene) };
}

function isFrom({ role, name }: ChatMessage, party: string): boolean {
  // A tool's result is named after the tool, which is no party to the conversation.
  return [role, role === "tool" ? undefined : name].some((each) => each?.toLowerCase() === party.toLowerCase());
}

/** The indexes of the messages to treat, whether or not they can be replayed. */
export function treatedIn({ messages }: Conversation, { treat, at = "last" }: Pick<Scene, "treat" | "at">): number[] {
  const theirs = messages.flatMap((message, index) => (isFrom(message, treat) && message.content?.trim() ? index : []));
  const answered = theirs.filter((index) => {
    const next = messages[index + 1];
    return next?.role === "assistant" && !isFrom(next, treat);
  });
  if (answered.length === 0) return theirs.slice(-1);
  return at === "each" ? answered : at === "first" ? answered.slice(0, 1) : answered.slice(-1);
}

function moveFrom({ content, tool_calls = [] }: ChatMessage): Move {
  const toolCalls = tool_calls.map((call) => (call as { function: NextMessage["toolCalls"][number] }).function);
  return replyMove({ text: content ?? "", toolCalls });
}

function conversationScript(scene: Scene, item: Item, replies: boolean): Script {
  const conversation = conversationOf(item, scene.conversation as string, unchecked);
  const { messages, stop } = conversation;
  const treated = treatedIn(conversation, scene).filter((index) => !stop || index < stop.at);
  const replier = replierIn(scene);
  const seatOf = (message: ChatMessage): Seat =>
    isFrom(message, scene.treat) ? scene.treat : message.role === "assistant" ? replier : message.role;
  const lines: Line[] = [];
  let round = 1;
  for (let index = 0; index <= (treated.at(-1) ?? 0); index++) {
    const message = messages[index] as ChatMessage;
    const forkable = treated.includes(index);
    lines.push({ seat: seatOf(message), round, forkable, given: moveFrom(message), message });
    if (!forkable) continue;
    const next = messages[index + 1];
    if (replies && next && seatOf(next) === replier) {
      lines.push({ seat: replier, round, forkable: false, recorded: moveFrom(next), message: next });
      index += 1;
    } else if (replies) lines.push({ seat: replier, round, forkable: false, recorded: SILENCE });
    round += 1;
  }
  const tools = scene.tools ? toolsOf(scene.tools, unchecked) : conversation.tools;
  const seats = [...new Set([...lines.map(({ seat }) => seat), replier])];
  return { item, lines, seats, ...(tools?.length && { tools }) };
}

/** `replies` is whether a conversation's next reply is sampled. Where answers are only read from it, it is not. */
export function scriptOf(scene: Scene, item: Item, replies: boolean): Script {
  return scene.conversation ? conversationScript(scene, item, replies) : turnsScript(scene, item);
}
