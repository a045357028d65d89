import { type EventOf, eventsOf, type Seat, type Transcript } from "@ceteris/engine";
import { words } from "@ceteris/language";
import { type Random, seededRandom } from "@ceteris/stats";
import { groupBy, inTurn } from "../groups";
import { legible } from "./legible";

export interface NumberedGame {
  number: number;
  transcript: Transcript;
}

/** Whole utterances by one player, in the order spoken. */
export interface Passage {
  game: number;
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
    const speakers = [
      ...groupBy(
        eventsOf(transcript.events, "said").filter(({ audience }) => audience === "all"),
        ({ seat }) => seat,
      ),
    ];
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
