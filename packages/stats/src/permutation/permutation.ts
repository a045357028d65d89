import { z } from "zod";
import type { Random } from "../random";

/** What is moved whole: a player with all their labels, say, or one utterance. */
export interface Member {
  group: string;
  labels: readonly string[];
}

export const permutationSchema = z.object({
  statistic: z.number().describe("Pearson's χ² of the table of groups by labels."),
  p: z.number().describe("(hits + 1) / (draws + 1), where a tie is a hit."),
  draws: z.number(),
  strata: z.number().describe("The strata in which a shuffle can change the table. All the evidence comes from them."),
});
export type Permutation = z.output<typeof permutationSchema>;

const DRAWS = 10_000;
/** Equal tables can differ in the last bits, by the order of their rows. */
const TIE = 1e-9;

/** `table` holds its rows one after another. A row or a column with nothing in it adds nothing. */
function chiSquare(table: Int32Array, columns: readonly number[], total: number): number {
  let statistic = 0;
  for (let start = 0; start < table.length; start += columns.length) {
    let row = 0;
    for (let column = 0; column < columns.length; column++) row += table[start + column] as number;
    for (let column = 0; row > 0 && column < columns.length; column++) {
      const expected = (row * (columns[column] as number)) / total;
      statistic += ((table[start + column] as number) - expected) ** 2 / expected;
    }
  }
  return statistic;
}

function varies(values: readonly unknown[]): boolean {
  return values.some((value) => value !== values[0]);
}

/**
 * Tests whether labels depend on the group, by shuffling groups among the members of each stratum.
 * Null when no shuffle can change the table.
 */
export function permutationTest(
  strata: readonly (readonly Member[])[],
  random: Random,
  draws = DRAWS,
): Permutation | null {
  const groups = [...new Set(strata.flat().map(({ group }) => group))];
  const all = strata.flat().flatMap(({ labels }) => labels);
  const names = [...new Set(all)];
  const tally = (labels: readonly string[]): number[] =>
    names.map((name) => labels.filter((label) => label === name).length);
  const coded = strata.map((members) => {
    const rows = members.map(({ group }) => groups.indexOf(group) * names.length);
    const counts = members.map(({ labels }) => tally(labels));
    return { rows, counts, free: varies(rows) && varies(counts.map(String)) };
  });
  const free = coded.filter((stratum) => stratum.free);
  if (free.length === 0 || names.length < 2) return null;

  function add(table: Int32Array, chosen: typeof coded): Int32Array {
    for (const { rows, counts } of chosen) {
      for (let member = 0; member < rows.length; member++) {
        const [row, own] = [rows[member] as number, counts[member] as number[]];
        for (let column = 0; column < own.length; column++) (table[row + column] as number) += own[column] as number;
      }
    }
    return table;
  }
  const fixed = add(
    new Int32Array(groups.length * names.length),
    coded.filter((stratum) => !stratum.free),
  );
  const columns = tally(all);
  const current = (): number => chiSquare(add(fixed.slice(), free), columns, all.length);

  const statistic = current();
  let hits = 0;
  for (let draw = 0; draw < draws; draw++) {
    // In place: a copy of every stratum at every draw would be most of the work.
    for (const { rows } of free) {
      for (let last = rows.length - 1; last > 0; last--) {
        const other = random.integer(0, last);
        [rows[last], rows[other]] = [rows[other] as number, rows[last] as number];
      }
    }
    if (current() >= statistic - TIE) hits++;
  }
  return { statistic, p: (hits + 1) / (draws + 1), draws, strata: free.length };
}
