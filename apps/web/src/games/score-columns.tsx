import type { GameSummary } from "@ceteris/lab";
import { level, MISSING } from "../format/numbers";
import { label } from "../format/words";
import type { CsvRow } from "../saving/csv";
import type { Column } from "../ui/table";
import type { Skin } from "../viewer/skins/skin";

type Scored = Pick<GameSummary, "scores">;

/** A column for each score that a list of games shows, with every seat's in it. */
export function scoreColumns({ scored = [] }: Skin): Column<Scored>[] {
  return scored.map((name) => ({
    header: label(name),
    kind: "number",
    cell: ({ scores }) =>
      Object.entries(scores ?? {})
        .map(([seat, own]) => `${seat} ${level(own[name], "points")}`)
        .join(" · ") || MISSING,
  }));
}

/** Every score of every seat, under names such as `P1_goal`. */
export function scoreCells(scores: Scored["scores"]): CsvRow {
  return Object.fromEntries(
    Object.entries(scores ?? {}).flatMap(([seat, own]) =>
      Object.entries(own).map(([name, score]) => [`${seat}_${name}`, score]),
    ),
  );
}
