import { z } from "zod";
import { shareInterval } from "./exact-interval";
import { intervalSchema } from "./sample";

export const agreementSchema = z
  .object({
    n: z.number().describe("Items that both raters labelled."),
    agreed: z.number(),
    ci: intervalSchema.nullable().describe("The exact 95% interval of the share agreed."),
    kappa: z.number().nullable().describe("Cohen's κ. Null with no items, or when both used one label throughout."),
    labels: z.array(z.string()),
    /** Counts, with the first rater's label down and the second's across, in the order of `labels`. */
    confusion: z.array(z.array(z.number())),
  })
  .meta({ id: "Agreement" });
export type Agreement = z.output<typeof agreementSchema>;

/** `clusters` gives each pair's, where they are not independent. */
export function agreementOf(pairs: readonly (readonly [string, string])[], clusters?: readonly unknown[]): Agreement {
  const labels = [...new Set(pairs.flat())].sort();
  const confusion = labels.map((a) => {
    const seconds = pairs.flatMap(([first, second]) => (first === a ? second : []));
    return labels.map((b) => seconds.filter((second) => second === b).length);
  });
  const n = pairs.length;
  const agreed = pairs.filter(([a, b]) => a === b).length;
  const uses = (label: string, rater: 0 | 1): number => pairs.filter((pair) => pair[rater] === label).length;
  // Both sides are scaled by n², so that whole numbers decide when κ is undefined.
  const byChance = labels.reduce((sum, label) => sum + uses(label, 0) * uses(label, 1), 0);
  const kappa = byChance === n * n ? null : (n * agreed - byChance) / (n * n - byChance);
  const ci = shareInterval(
    pairs.map(([a, b]) => a === b),
    clusters,
  );
  return { n, agreed, ci, kappa, labels, confusion };
}
