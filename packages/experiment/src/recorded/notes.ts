import { obstacleIn, words } from "@ceteris/language";
import { getOrInsert } from "../collections";
import { listed } from "../design/nouns";
import type { Recorded, RecordedGame } from "./schema";
import { turnsIn } from "./script";

const MOST_LISTED = 8;
/** In fewer words than this, the share of English ones says little. */
const TELLING_WORDS = 20;

function isForeign(recording: RecordedGame): boolean {
  const talk = turnsIn(recording).map(({ text }) => text);
  const names = new Set(recording.seats.flatMap(({ name }) => words(name)));
  const all = words(talk.join(" ")).filter((word) => !names.has(word));
  // A script with no spaces has few "words", however much is said in it.
  const letters = talk.join("").match(/\p{L}/gu) ?? [];
  const isOtherScript = 2 * letters.filter((letter) => /\p{sc=Latin}/u.test(letter)).length < letters.length;
  return isOtherScript || (all.length >= TELLING_WORDS && obstacleIn(all) !== null);
}

function notesOn(items: readonly RecordedGame[]): string[] {
  const about = (fits: (recording: RecordedGame) => boolean, note: (games: string) => string): string[] => {
    const numbers = items.flatMap((item, index) => (fits(item) ? index + 1 : []));
    return numbers.length > 0 ? [note(listed("game", numbers, MOST_LISTED))] : [];
  };
  const unheard = items.flatMap(turnsIn).filter(({ forkable }) => !forkable).length;
  return [
    ...about(
      (item) => turnsIn(item).length === 0,
      (games) => `There is no public talk in ${games}, and so no unit.`,
    ),
    ...about(
      (item) => turnsIn(item).some(({ forkable }) => !forkable),
      (games) =>
        `In ${games}, ${unheard === 1 ? "one turn is" : `${unheard} turns are`} heard but never a unit: the speaker was out, the game was over, or no listener was left.`,
    ),
    ...about(
      isForeign,
      (games) =>
        `The talk of ${games} is not recognised as English. It is kept and sent as it is, but the questions, the confession, the built-in arms, the measures and most of the gate's rules are for English, and an estimate may count too few tokens.`,
    ),
    ...about(
      ({ winners }) => winners.length === 0,
      (games) => `The log of ${games} is unfinished, and is used as far as it goes.`,
    ),
    ...about(
      // One of an unfinished game's notes says only that.
      ({ notes, winners }) => notes.length > (winners.length === 0 ? 1 : 0),
      (games) => `The importer left a note on ${games}, which the collection's page shows.`,
    ),
  ];
}

const known = new WeakMap<Recorded, string[]>();

/** What a reader should know of a study's imported games. A running study's page asks again and again. */
export function recordingNotes(recorded: Recorded): string[] {
  return getOrInsert(known, recorded, ({ items }) => notesOn(items));
}
