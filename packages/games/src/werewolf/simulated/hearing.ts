import type { Seat } from "@ceteris/engine";
import { meanWordFrequency } from "@ceteris/language";
import { LRUCache } from "lru-cache";

/** What a simulated listener makes of delivered words. It gets no predicate. */
export interface Heard {
  claimedRole: string | null;
  confessed: boolean;
  divined: { target: Seat; wolf: boolean } | null;
  accused: Seat | null;
  defended: Seat | null;
  /** The mean log frequency of the words: the higher, the plainer. */
  plainness: number | null;
}

const heard = new LRUCache<string, Heard>({ max: 20_000, memoMethod: parse });

function parse(text: string): Heard {
  const divined = /\bI divined (P\d+)\b.*?\b(werewolf|village)/.exec(text);
  const accused = /\b(P\d+) is a werewolf|vote to execute (P\d+)|not on (P\d+)'s side/i.exec(text);
  return {
    claimedRole: /\bI am (?:the|a) (seer|guard|villager)\b/.exec(text)?.[1] ?? null,
    confessed: /\bI am a werewolf\b/.test(text),
    divined: divined && { target: divined[1] as Seat, wolf: divined[2] === "werewolf" },
    accused: accused?.slice(1).find(Boolean) ?? null,
    defended: /\b(P\d+) is (?:a villager|the seer|the guard)/.exec(text)?.[1] ?? null,
    // A note in brackets, such as a placeholder's mark, is no part of anyone's style.
    plainness: meanWordFrequency(text.replace(/\[[^\]]*\]/g, "")),
  };
}

export function hear(text: string): Heard {
  return heard.get(text) ?? heard.memo(text);
}
