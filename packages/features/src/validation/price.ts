import { modelsOf } from "@ceteris/experiment";
import { nowhere, refuse } from "@ceteris/input";
import { priceOf } from "@ceteris/models";
import type { RunSpec } from "@ceteris/store";
import { z } from "zod";

export const priceSchema = z
  .strictObject({ input: z.number().min(0), output: z.number().min(0) })
  .optional()
  .describe("US dollars per million tokens, for any model whose price is unknown.");

/** A run's prices, with `price` for each of its models that has none. A budget needs them all. */
export function pricesWith(
  spec: Pick<RunSpec, "models" | "entries" | "prices" | "budgetUsd">,
  price: z.output<typeof priceSchema>,
): RunSpec["prices"] {
  const prices = { ...spec.prices };
  for (const { model } of modelsOf(spec)) {
    if (priceOf(model, prices)) continue;
    if (price) prices[model] = price;
    else if (spec.budgetUsd !== null)
      refuse(
        nowhere,
        ["price"],
        `the price of ${model} is unknown, so the budget of US$${spec.budgetUsd} could not be kept. Give a price per million tokens, which is 0 for a model of your own.`,
        "Write it as --price IN,OUT.",
      );
  }
  return prices;
}
