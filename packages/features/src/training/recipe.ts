import { isDeepStrictEqual } from "node:util";
import { fitted, InputError, type Locate, parseFields, parseInput, quote } from "@ceteris/input";
import { z } from "zod";
import { EVALUATION } from "./listener/evaluation";
import { LISTENER } from "./listener/recipe";
import { type Method, machineFields } from "./method";
import { REFINER } from "./refiner/recipe";

export const METHODS = { listener: LISTENER, evaluation: EVALUATION, refiner: REFINER };

export type MethodName = keyof typeof METHODS;
export type RecipeOf<Name extends MethodName> = z.output<(typeof METHODS)[Name]["schema"]>;

export const recipeSchema = z.union(Object.values(METHODS).map(({ schema }) => schema)).meta({ id: "Recipe" });
export type Recipe = z.output<typeof recipeSchema>;

/** The rest of a recipe's fields depend on its method. */
export const anyRecipe = z.looseObject({ method: z.enum(Object.keys(METHODS) as MethodName[]) });

export function methodOf({ method }: Pick<Recipe, "method">): Method<Recipe> {
  return METHODS[method] as Method<Recipe>;
}

export function checkRecipe(written: unknown, locate: Locate = () => ""): Recipe {
  const method = methodOf(parseInput(anyRecipe, written, locate));
  return method.check(parseInput(method.schema, fitted(written, method.schema), locate), locate);
}

/** Reads a recipe written as YAML or JSON. */
export function parseRecipe(text: string, fileName: string): { recipe: Recipe; locate: Locate } {
  const expected = 'a recipe is a set of fields, of which "method", "name" and "model" are required.';
  const { written, locate } = parseFields(text, fileName, expected);
  return { recipe: checkRecipe(written, locate), locate };
}

/** Steps made under one recipe can't be continued under another. */
export function checkSameRecipe(begun: Recipe, given: Recipe): void {
  const [was, now] = [begun, given].map((recipe) => JSON.parse(JSON.stringify(recipe)));
  const changed = Object.keys({ ...was, ...now }).find(
    (field) => !(field in machineFields) && !isDeepStrictEqual(was[field], now[field]),
  );
  if (changed)
    throw new InputError(
      `${changed}: ${quote(begun.name)} was begun with ${JSON.stringify(was[changed]) ?? "none"}. Give this recipe another name.`,
    );
}
