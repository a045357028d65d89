import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { listRuns } from "@ceteris/store/tables";
import { anyRecipe, checkRecipe, METHODS, methodOf, type Recipe } from "@ceteris/study/training";
import { parse } from "yaml";
import { z } from "zod";
import type { Page } from "../api/replies";
import { paging, studyPath } from "../api/requests";
import { type Routes, route } from "../api/route";
import { ROOT } from "../installation";
import { checkModels } from "../runs/readiness";
import { type Paging, pageOf, windowOf } from "../views/paging";
import { trainerPython } from "./environment";
import { trainingNamed } from "./folders";
import { launchTraining, specOf } from "./launch";
import { detailOf, summaryOf, type TrainingDetail, type TrainingSummary } from "./views";

export interface RecipeCatalog {
  /** Whether the trainer is set up. */
  ready: boolean;
  methods: { name: string; title: string; schema: z.core.JSONSchema.JSONSchema }[];
  /** The recipes that come with Ceteris, as they are written, each with the comment at its top. */
  examples: { about: string; recipe: Record<string, unknown> }[];
}

export interface TrainingEndpoints {
  "GET /api/recipes": { reply: RecipeCatalog };
  "POST /api/drafts/recipe": { body: Record<string, unknown>; reply: { recipe: Recipe; steps: number } };
  "GET /api/training": { query: Partial<Paging>; reply: Page<TrainingSummary> };
  "POST /api/training": { body: Record<string, unknown>; reply: TrainingSummary };
  "GET /api/training/{name}": { reply: TrainingDetail };
}

async function exampleRecipes(): Promise<RecipeCatalog["examples"]> {
  const paths = await readdir(join(ROOT, "examples"), { recursive: true });
  const files = paths.filter((path) => /^(train-|recipes[\\/]).*\.yaml$/.test(path)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(ROOT, "examples", file), "utf8")));
  return texts.map((text) => ({
    about:
      /^(#.*\n)*/
        .exec(text)?.[0]
        .replace(/(^|\n)#/g, "")
        .trim() ?? "",
    recipe: parse(text),
  }));
}

export const TRAINING_ROUTES: Routes<TrainingEndpoints> = {
  "GET /api/recipes": route({
    summary: "The ways to train, each with the schema of its recipes, and the example recipes.",
    handle: async ({ env }) => ({
      ready: Boolean(trainerPython(env)),
      methods: Object.entries(METHODS).map(([name, { title, schema }]) => ({
        name,
        title,
        schema: z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }),
      })),
      examples: await exampleRecipes(),
    }),
  }),
  "POST /api/drafts/recipe": route({
    summary: "Checks a recipe, and gives it with its defaults. It loads no model.",
    body: anyRecipe,
    async handle(services, { body }) {
      const spec = await specOf(services, checkRecipe(body));
      checkModels(spec, services.env);
      return { recipe: spec.recipe, steps: methodOf(spec.recipe).steps(spec.recipe) };
    },
  }),
  "GET /api/training": route({
    summary: "The training runs, newest first.",
    query: paging,
    async handle(services, { query }) {
      const { runs, total } = await listRuns(services.database, { kind: "training" }, windowOf(query));
      return pageOf(await Promise.all(runs.map((run) => summaryOf(services, run))), total, query);
    },
  }),
  "POST /api/training": route({
    summary: "Starts a recipe. A known name resumes it. It writes only under CETERIS_HOME.",
    body: anyRecipe,
    handle: async (services, { body }) => summaryOf(services, await launchTraining(services, checkRecipe(body))),
  }),
  "GET /api/training/{name}": route({
    summary: "A training run's state, metrics, latest samples and held-out results.",
    path: studyPath,
    handle: async (services, { path }) => detailOf(services, await trainingNamed(services.database, path.name)),
  }),
};
