import { InputError, parseTable, readText } from "@ceteris/input";
import type { FrequencyTable } from "@ceteris/language";
import type { Environment } from "@ceteris/models";
import { z } from "zod";

export const frequencyScaleSchema = z.object({
  name: z.enum(["Lg10CD", "log count"]),
  description: z.string().describe("A sentence for under a table."),
});
export type FrequencyScale = z.output<typeof frequencyScaleSchema>;

const TABLE_BYTES = 64 * 1024 * 1024;
const tables = new Map<string, FrequencyTable>();

async function readLg10CD(path: string): Promise<FrequencyTable> {
  const { rows } = parseTable(await readText(path, TABLE_BYTES), path, ["Word", "CDcount"]);
  if (rows.length === 0) throw new InputError(`${path} has no words.`);
  return new Map(
    rows.map((row) => {
      const films = row.number("CDcount");
      if (films === null || !Number.isInteger(films) || films < 0)
        throw row.error("CDcount", "it must be a whole number of films.");
      return [(row.text("Word") ?? "").toLowerCase(), Math.log10(films + 1)];
    }),
  );
}

/** With no table, the counts that come with Ceteris are used. */
export async function frequencyOf(env: Environment): Promise<{ scale: FrequencyScale; table?: FrequencyTable }> {
  const path = env.CETERIS_SUBTLEX;
  if (!path) {
    const description =
      "Word frequency is log10(count + 1) in SUBTLEX-US. For Lg10CD, point CETERIS_SUBTLEX to the SUBTLEX-US table.";
    return { scale: { name: "log count", description } };
  }
  const table =
    tables.get(path) ??
    (await readLg10CD(path).catch((error: unknown) => {
      throw error instanceof InputError ? new InputError(`CETERIS_SUBTLEX: ${error.message}`) : error;
    }));
  tables.set(path, table);
  return { scale: { name: "Lg10CD", description: "Word frequency is Lg10CD in SUBTLEX-US." }, table };
}
