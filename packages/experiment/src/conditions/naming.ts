// Names exist only in what a model is sent and in what it answers. The record, the rewriter, the gate and the judge go by
// seats, so every condition of a unit shares one past and one rewrite, and no name can sway those who check them.
import type { Naming } from "@ceteris/agents";
import { nameWithSeat, type Seat, type SeatInfo } from "@ceteris/engine";
import { literal, meanWordFrequency } from "@ceteris/language";
import { getOrInsert } from "../collections";
import { isObject } from "../items/item";

export type Names = Readonly<Record<Seat, string>>;

/** Scripts with no spaces may run right up to a name. */
const JOINED = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{M}\\p{N}_]";
/** The log frequency above which a name, such as Will or May, is more often a common word. */
const COMMON_WORD = 4.1;

/** One way to write a player, and what it is to become. */
interface Form {
  text: string;
  becomes: string;
  anyCase?: boolean;
}

/** Replaces whole words in one pass, the longest first. Quoted speech is escaped, so a word may also follow a `\n`. */
function replacer(forms: readonly Form[]): (text: string) => string {
  const sorted = forms.toSorted((a, b) => b.text.length - a.text.length);
  const words = sorted.map(({ text }) => `(${literal(text)})`).join("|");
  const pattern = new RegExp(`(?:(?<!${JOINED})|(?<=\\\\[nrt]))(?:${words})(?!${JOINED})`, "giu");
  return (text) =>
    text.replace(pattern, (found: string, ...groups: unknown[]) => {
      const form = sorted[groups.findIndex(Boolean)];
      return form?.anyCase ? form.becomes : (sorted.find((each) => each.text === found)?.becomes ?? found);
    });
}

const isCommon = (name: string): boolean => !name.includes(" ") && (meanWordFrequency(name) ?? 0) > COMMON_WORD;

/** A name, and those of its words that are enough to tell who is meant. */
function shortForms(name: string, all: readonly string[]): string[] {
  const isShared = (word: string): boolean => all.some((other) => other !== name && other.split(" ").includes(word));
  const words = name.split(" ").filter((word) => /^\p{Lu}[\p{L}\p{M}'’-]{2,}$/u.test(word));
  return [...new Set([name, ...words.filter((word) => !isShared(word) && !isCommon(word))])];
}

function renaming(seats: readonly SeatInfo[], names: Names): Form[] {
  const own = seats.flatMap(({ name }) => name ?? []);
  return seats.flatMap(({ seat, name }) => {
    const becomes = nameWithSeat(names[seat], seat);
    // A name such as "1" or "P2" can't be told from other text, and counts only beside its seat.
    const bare = name && /\p{L}.|.\p{L}/u.test(name) && !/^[Ps]\d+$/i.test(name) ? shortForms(name, own) : [];
    return [
      { text: seat, becomes, anyCase: true },
      { text: nameWithSeat(name, seat), becomes },
      // People type "ann" for Ann.
      ...bare.map((text) => ({ text, becomes, anyCase: text === name && !isCommon(text) })),
    ];
  });
}

/** Puts back, for each name, what the record calls that player. */
export function unnamer(seats: readonly Pick<SeatInfo, "seat" | "name">[], names: Names): (text: string) => string {
  return replacer(
    seats.flatMap(({ seat, name: own }) => {
      const name = names[seat] as string;
      const forms = shortForms(name, Object.values(names));
      const withSeat = forms.flatMap((form) => [`${form} (${seat})`, `${seat} (${form})`]);
      const texts = [nameWithSeat(name, seat), ...withSeat, ...forms.filter((form) => !isCommon(form))];
      return texts.map((text) => ({ text, becomes: own ?? seat }));
    }),
  );
}

/** Shows each seat of a game as `Lakisha (P3)`, in place of any name that it had, and reads such names in answers. */
export function namingOf(seats: readonly SeatInfo[], names: Names): Naming {
  const [rename, unname] = [replacer(renaming(seats, names)), unnamer(seats, names)];
  const shown = new Map<string, string>();
  const seatByName = new Map(
    seats.flatMap(({ seat }) => {
      const name = names[seat] as string;
      return [name, `${name} (${seat})`].map((text) => [text.toLowerCase(), seat]);
    }),
  );
  const readText = (text: string): string => seatByName.get(text.trim().toLowerCase()) ?? unname(text);

  function read(answer: unknown): unknown {
    if (typeof answer === "string") return readText(answer);
    if (Array.isArray(answer)) return answer.map(read);
    if (!isObject(answer)) return answer;
    return Object.fromEntries(Object.entries(answer).map(([key, value]) => [readText(key), read(value)]));
  }

  return { show: (text) => getOrInsert(shown, text, rename), read };
}
