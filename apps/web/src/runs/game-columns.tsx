import type { GameSummary } from "@ceteris/features/study";
import { label, level, MISSING } from "../format";
import type { CsvRow } from "../saving/csv";
import { type Column, Link, StatusTag } from "../ui";
import type { Skin } from "../viewer/skins/skin";

type Scored = Pick<GameSummary, "scores">;

export function gameColumn(noun: string, pathOf: (game: number) => string): Column<{ game: number }> {
  return {
    header: label(noun),
    cell: ({ game }) => (
      <Link href={pathOf(game)}>
        {label(noun)} {game}
      </Link>
    ),
  };
}

export const GAME_STATUS: Column<Pick<GameSummary, "status" | "error">> = {
  header: "Status",
  cell: ({ status, error }) => (
    <>
      <StatusTag status={status} />
      {error && <p className="hint words">{error}</p>}
    </>
  ),
};

export const WINNER: Column<Pick<GameSummary, "winners">> = {
  header: "Winner",
  cell: ({ winners }) => (winners ? label(winners.join(", ") || "nobody") : MISSING),
};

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
