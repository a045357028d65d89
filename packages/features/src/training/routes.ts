import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { shapeOf } from "@ceteris/input";
import { checkModels, launchQuery, namePath, pageOfRuns, pageSchema, paging, ROOT, route } from "@ceteris/runner";
import { parse } from "yaml";
import { z } from "zod";
import { trainerPython } from "./environment";
import { type Training, trainingNamed } from "./folders";
import { launchTraining, specOf } from "./launch";
import { anyRecipe, checkRecipe, METHODS, methodOf, recipeSchema } from "./recipe";
import { detailOf, summaryOf, trainingDetailSchema, trainingSummarySchema } from "./views";

const recipeCatalogSchema = z.object({
  ready: z.boolean().describe("Whether the trainer is set up."),
  methods: z.array(z.object({ name: z.string(), title: z.string(), schema: z.record(z.string(), z.unknown()) })),
  /** The recipes that come with Ceteris, as they are written, each with the comment at its top. */
  examples: z.array(z.object({ about: z.string(), recipe: z.record(z.string(), z.unknown()) })),
});
export type RecipeCatalog = z.output<typeof recipeCatalogSchema>;

async function exampleRecipes(): Promise<RecipeCatalog["examples"]> {
  const paths = await readdir(join(ROOT, "examples"), { recursive: true });
  const files = paths.filter((path) => /^(train-|recipes[\\/]).*\.yaml$/.test(path)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(ROOT, "examples", file), "utf8")));
  return texts.map((text) => {
    const comment = /^(#.*\n)*/.exec(text)?.[0] ?? "";
    return { about: comment.replace(/(^|\n)#/g, "").trim(), recipe: parse(text) };
  });
}

export const TRAINING_ROUTES = {
  "GET /api/recipes": route({
    summary: "The ways to train, each with the schema of its recipes, and the example recipes.",
    reply: recipeCatalogSchema,
    handle: async ({ env }) => ({
      ready: Boolean(trainerPython(env)),
      methods: Object.entries(METHODS).map(([name, { title, schema }]) => ({
        name,
        title,
        schema: shapeOf(schema),
      })),
      examples: await exampleRecipes(),
    }),
  }),
  "POST /api/drafts/recipe": route({
    summary: "Checks a recipe, and gives it with its defaults. It loads no model.",
    body: anyRecipe,
    reply: z.object({ recipe: recipeSchema, steps: z.number() }),
    async handle(services, { body }) {
      const spec = await specOf(services, checkRecipe(body));
      checkModels(spec, services.env);
      return { recipe: spec.recipe, steps: methodOf(spec.recipe).steps(spec.recipe) };
    },
  }),
  "GET /api/training": route({
    summary: "The training runs, newest first.",
    query: paging,
    reply: pageSchema(trainingSummarySchema),
    handle: (services, { query }) =>
      pageOfRuns(services.database, { kind: "training" }, query, (run: Training) => summaryOf(services, run)),
  }),
  "POST /api/training": route({
    summary: "Starts a recipe. A known name resumes it. It writes only under CETERIS_HOME.",
    body: anyRecipe,
    query: launchQuery,
    reply: trainingSummarySchema,
    handle: async (services, { query, body }) =>
      summaryOf(services, await launchTraining(services, checkRecipe(body), undefined, query.new)),
  }),
  "GET /api/training/{name}": route({
    summary: "A training run's state, metrics, latest samples and held-out results.",
    path: namePath,
    reply: trainingDetailSchema,
    handle: async (services, { path }) => detailOf(services, await trainingNamed(services.database, path.name)),
  }),
};
