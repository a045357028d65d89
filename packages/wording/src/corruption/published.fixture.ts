import { existsSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { originalOf } from "../original.fixture";

const FOLDER = new URL("../../../../../shared/data/lurk/", import.meta.url);
export const hasPublished = existsSync(FOLDER);

const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");

function pairOf(text, rewrite, speaker, mentions) {
  const given = originalOf(text, undefined, speaker);
  return { original: { ...given, act: { ...given.act, mentions } }, rewrite };
}

/** The paper's real utterances, and the rewrites of them that its gate, or both of its raters, accepted. */
export function published() {
  const range = read("range-rewrites.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    // A predicate's first two arguments are the day and the speaker.
    .map((row) => ({
      ...pairOf(row.original, row.rewrite, row.speaker, row.predicate.match(/\w+/g).slice(3)),
      kept: row.accepted,
    }));
  // This file names neither the speaker nor the arguments.
  const politeness = parse(read("politeness-items.csv"), { columns: true }).map((row) => ({
    ...pairOf(row.original, row.rewrite, "P0", []),
    kept: row.meaning_rater_1 === "yes" && row.meaning_rater_2 === "yes",
  }));
  return {
    utterances: [...new Map([...range, ...politeness].map(({ original }) => [original.text, original])).values()],
    range: range.filter(({ kept }) => kept),
    politeness: politeness.filter(({ kept }) => kept),
  };
}
