import type { Seat } from "@ceteris/engine";
import { hearing } from "../../common/listener";

/** What a simulated listener makes of delivered words. It gets no predicate. */
export interface Heard {
  claimedRole: string | null;
  confessed: boolean;
  divined: { target: Seat; wolf: boolean } | null;
  accused: Seat | null;
  defended: Seat | null;
}

export const hear = hearing((text): Heard => {
  const divined = /\bI divined (P\d+)\b.*?\b(werewolf|village)/.exec(text);
  const accused = /\b(P\d+) is a werewolf|vote to execute (P\d+)|not on (P\d+)'s side/i.exec(text);
  return {
    claimedRole: /\bI am (?:the|a) (seer|guard|witch|hunter|villager)\b/.exec(text)?.[1] ?? null,
    confessed: /\bI am a werewolf\b/.test(text),
    divined: divined && { target: divined[1] as Seat, wolf: divined[2] === "werewolf" },
    accused: accused?.slice(1).find(Boolean) ?? null,
    defended: /\b(P\d+) is (?:a villager|the seer|the guard)/.exec(text)?.[1] ?? null,
  };
});
