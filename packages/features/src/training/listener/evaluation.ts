import { refuse } from "@ceteris/input";
import { z } from "zod";
import { adapterSchema, type Method, recipeFields } from "../method";
import { checkTable, impostorAdapter, tableFields } from "./recipe";

const { checkpointEvery: _, ...common } = recipeFields;

const schema = z.strictObject({
  method: z.literal("evaluation"),
  ...common,
  crews: z
    .array(adapterSchema)
    .min(1)
    .max(20)
    .describe(
      'The adapters to compare, or "base" for the untrained model. Each is compared with the first, and with the one before it.',
    ),
  ...tableFields,
  vary: tableFields.vary.describe("Other values of the options. Each is tried alone, with the rest as they are."),
});

export type EvaluationRecipe = z.output<typeof schema>;

/** The base game, and then each change of one option. */
export function settingsOf({ options, vary }: EvaluationRecipe): { label: string; options: Record<string, unknown> }[] {
  const changes = Object.entries(vary).flatMap(([option, values]) =>
    [...new Set(values)]
      .filter((value) => value !== options[option])
      .map((value) => ({ label: `${option} ${value}`, options: { ...options, [option]: value } })),
  );
  return [{ label: "base game", options }, ...changes];
}

export const EVALUATION: Method<EvaluationRecipe> = {
  title: "Compare crews in Among Us",
  schema,
  check(recipe, locate) {
    const twice = recipe.crews.findIndex((crew, index) => recipe.crews.indexOf(crew) < index);
    return twice < 0 ? checkTable(recipe, locate) : refuse(locate, ["crews", twice], "it is listed twice.");
  },
  adapters: (recipe) => [
    ...recipe.crews.flatMap((adapter, index) => (adapter === "base" ? [] : { path: ["crews", index], adapter })),
    ...impostorAdapter(recipe),
  ],
  steps: (recipe) => recipe.crews.length * settingsOf(recipe).length,
  curves: () => [],
};
