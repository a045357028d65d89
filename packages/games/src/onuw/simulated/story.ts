import type { GameEvent, Seat } from "@ceteris/engine";
import { hearing } from "../../common/listener";
import { ROLES, type Role, withArticle } from "../options";

/** What a player did and saw in the night, or says so. */
export interface Story {
  dealt: Role;
  /** Other places' cards, as they were dealt. */
  found: Record<string, Role>;
  swapped: [string, string] | null;
  /** Their own card, when they last looked. */
  ended: Role;
}

export function blankStory(dealt: Role): Story {
  return { dealt, found: {}, swapped: null, ended: dealt };
}

/** A seat's own night, from its view. */
export function storyIn(events: readonly GameEvent[], me: Seat): Story {
  let story = blankStory("villager");
  for (const event of events) {
    if (event.round > 0) break;
    if (event.type !== "told") continue;
    const { kind, data } = event;
    if (kind === "role") story = blankStory(data.role as Role);
    else if (kind === "swap") story.swapped = data.places as [string, string];
    else if (kind === "company") for (const seat of data.seats as Seat[]) story.found[seat] = data.role as Role;
    else if (kind === "saw") {
      const { [me]: own, ...cards } = data.cards as Story["found"];
      Object.assign(story.found, cards, own && story.swapped && { [story.swapped[1]]: own });
      story.ended = own ?? story.ended;
    }
  }
  return story;
}

export function tell({ dealt, found, swapped, ended }: Story): string {
  const parts = [
    `I was dealt ${withArticle(dealt)}`,
    ...(swapped ? [`I swapped ${swapped.join(" with ")}`] : []),
    ...Object.entries(found).map(([place, role]) => `${place} had ${withArticle(role)}`),
    ...(dealt === "insomniac" ? [`I ended as ${withArticle(ended)}`] : []),
  ];
  return parts.join(", and ");
}

const CARD = `(?:the|a) (${ROLES.join("|")})\\b`;
const DEALT = new RegExp(`\\bI was dealt ${CARD}`, "i");
const ENDED = new RegExp(`\\bI ended as ${CARD}`, "i");
const FOUND = new RegExp(`\\b([PC]\\d+) had ${CARD}`, "gi");

/** What a simulated listener makes of delivered words: it goes by seats and game terms, which rewrites keep. */
export const hear = hearing((text): { story: Story | null; accused: Seat | null; confessed: boolean } => {
  const dealt = DEALT.exec(text)?.[1] as Role | undefined;
  return {
    story: dealt
      ? {
          dealt,
          found: Object.fromEntries([...text.matchAll(FOUND)].map((match) => match.slice(1))),
          swapped: (/\bI swapped (P\d+) with ([PC]\d+)/i.exec(text)?.slice(1) ?? null) as Story["swapped"],
          ended: (ENDED.exec(text)?.[1] ?? dealt) as Role,
        }
      : null,
    accused: /\b(P\d+) is a werewolf\b/i.exec(text)?.[1] ?? null,
    confessed: /\bI am a werewolf\b/i.test(text),
  };
});
