import { type EventOf, eventsOf, type Seat, type Transcript } from "@ceteris/engine";
import { groupBy, inTurn } from "@ceteris/experiment";
import { words } from "@ceteris/language";
import { type Random, seededRandom } from "@ceteris/stats";
import { legible } from "./legible";

export interface NumberedGame {
  number: number;
  transcript: Transcript;
}

/** Whole utterances by one player, in the order spoken. */
export interface Passage {
  game: number;
  /** In a scene, where `game` is the item's number, and in a game that is a copy. */
  cluster?: number;
  seat: Seat;
  utterances: { id: string; text: string }[];
}

const [FEWEST_WORDS, MOST_WORDS] = [150, 250];
const THIRDS = [0, 1, 2];

export function passageText(utterances: readonly string[]): string {
  return utterances.join("\n");
}

export function originalOf({ utterances }: Passage): string {
  return passageText(utterances.map(({ text }) => text));
}

/** What a passage's interval takes to be independent. */
export function clusterOf({ game, cluster }: Pick<Passage, "game" | "cluster">): number {
  return cluster ?? game;
}

/** Draws from the early, middle and late thirds in turn, passing over an utterance that would overrun. */
function drawFrom(said: readonly EventOf<"said">[], random: Random): Passage["utterances"] | null {
  const thirds = THIRDS.map((third) =>
    random.shuffle(said.filter((_, index) => Math.floor((THIRDS.length * index) / said.length) === third)),
  );
  const chosen = new Set<EventOf<"said">>();
  let length = 0;
  for (const utterance of inTurn(thirds)) {
    if (length >= FEWEST_WORDS && chosen.size >= THIRDS.length) break;
    const size = words(utterance.text).length;
    if (length + size > MOST_WORDS) continue;
    chosen.add(utterance);
    length += size;
  }
  return length < FEWEST_WORDS ? null : said.filter((each) => chosen.has(each)).map(({ id, text }) => ({ id, text }));
}

/** It reads untreated games alone, so no rewrite can sway it. Asking for more passages keeps the earlier ones. */
export function drawPassages(
  games: readonly NumberedGame[],
  most: number,
  seed: number,
): { passages: Passage[]; notes: string[] } {
  const byGame = games.map(({ number, transcript }) => {
    const heardByAll = eventsOf(transcript.events, "said").filter(({ audience }) => audience === "all");
    const speakers = [...groupBy(heardByAll, ({ seat }) => seat)];
    return seededRandom(seed, number, "passages")
      .shuffle(speakers)
      .map(([seat, said]) => {
        const utterances = drawFrom(said, seededRandom(seed, number, seat, "passage"));
        return utterances && { game: number, seat, utterances };
      });
  });
  const drawn = inTurn(byGame.map((passages) => passages.filter((passage) => passage !== null)));
  const { kept, notes } = legible(drawn, originalOf, "passages");
  const speakers = byGame.flat().length;
  const short = `Left out as too short: ${speakers - drawn.length} of ${speakers} speakers gave no passage of ${FEWEST_WORDS} to ${MOST_WORDS} words.`;
  return { passages: kept.slice(0, most), notes: drawn.length < speakers ? [short, ...notes] : notes };
}

/** In a scene a passage is an item's treated turns, however short. `clusters` holds each item's cluster. */
export function treatedPassages(
  items: readonly NumberedGame[],
  clusters: readonly number[],
  most: number,
): { passages: Passage[]; notes: string[] } {
  const all = items.flatMap(({ number, transcript: { events, steps } }): Passage[] => {
    const said = eventsOf(events, "said").filter(({ position }) => steps[position]?.forkable);
    const utterances = said.map(({ id, text }) => ({ id, text }));
    return said[0] ? [{ game: number, cluster: clusters[number - 1], seat: said[0].seat, utterances }] : [];
  });
  const { kept, notes } = legible(all, originalOf, "passages");
  const passages = kept.slice(0, most);
  const short = passages.filter((passage) => words(originalOf(passage)).length < FEWEST_WORDS).length;
  const caution = `${short} of the ${passages.length} passages have under ${FEWEST_WORDS} words. Measures of diversity need longer ones, and CEFR bands are unsure on so little.`;
  return {
    passages,
    notes: ["Each passage is the treated words of one item.", ...(short > 0 ? [caution] : []), ...notes],
  };
}
