import { diffArrays } from "diff";

/** One moment of the round, with each play's turn, or nothing where a play had no such moment. */
interface AlignedRow<Turn> {
  phase: string;
  turns: (Turn | undefined)[];
}

/** Lines plays up by phase, so that a tie or a badge in one of them doesn't push the rest out of step. */
export function align<Turn extends { phase: string }>(plays: readonly (readonly Turn[])[]): AlignedRow<Turn>[] {
  let rows: AlignedRow<Turn>[] = [];
  for (const [column, play] of plays.entries()) {
    const [earlier, turns] = [[...rows], [...play]];
    const runs = diffArrays(
      rows.map(({ phase }) => phase),
      play.map(({ phase }) => phase),
    );
    rows = runs.flatMap(({ value, added, removed }) =>
      value.map((phase) => {
        const row = added
          ? { phase, turns: plays.map((): Turn | undefined => undefined) }
          : (earlier.shift() as AlignedRow<Turn>);
        if (!removed) row.turns[column] = turns.shift();
        return row;
      }),
    );
  }
  return rows;
}
