// The pages of docs/reference that are made from the code's own schemas. `npm run reference` writes them.
import { studySchema } from "@ceteris/experiment";
import { GAMES } from "@ceteris/games";
import { BUILT_IN_ARMS } from "@ceteris/wording";
import type { Command, Option } from "commander";
import { z } from "zod";
import { program } from "../../apps/cli/src/program";
import { METHODS } from "../../packages/features/src/training/recipe";
import { openApiOf } from "../../packages/lab/src/api/openapi";
import { ROUTES } from "../../packages/lab/src/api/routes";
import { guideTo } from "./guides";
import { code, defaultOf, fieldsOf, fieldTable, meaningOf, type Schema, sentence, table, typeOf } from "./markdown";

const jsonSchemaOf = (schema: z.ZodType): Schema => z.toJSONSchema(schema, { io: "input" });

function page(title: string, source: string, ...parts: string[]): string {
  const note = `_\`npm run reference\` makes this page from ${source}, so make any change there._`;
  return `${[`# ${title}`, note, ...parts].filter(Boolean).join("\n\n")}\n`;
}

export const STUDY_FIELDS = fieldsOf(jsonSchemaOf(studySchema))
  // Ceteris fills this one in, and nobody writes it.
  .filter(({ path }) => !path.startsWith("recorded."));

/** The dashboard links to these headings, so their anchors must stay as they are. */
function studyFile(): string {
  const depthOf = (path: string): number => path.split(".").length;
  const entries = STUDY_FIELDS.filter(({ path }) => depthOf(path) <= 2).flatMap((field) => {
    const { path, schema } = field;
    const usual = defaultOf(field);
    const facts = [
      meaningOf(schema),
      `It takes ${typeOf(schema)}.`,
      usual === "required" ? "It is required." : usual && `The default is ${usual}.`,
      depthOf(path) === 1 && guideTo(path),
    ];
    const inside = STUDY_FIELDS.filter((inner) => depthOf(path) === 2 && inner.path.startsWith(`${path}.`));
    return [
      `${"#".repeat(depthOf(path) + 1)} ${code(path)}`,
      facts.filter(Boolean).join(" "),
      fieldTable(inside.map((inner) => ({ ...inner, path: inner.path.slice(path.length + 1) }))),
    ];
  });
  return page(
    "The study file",
    "the schema that checks a study",
    "A study file is YAML or JSON, and the dashboard's form makes the same value. [Files](files.md#study-files) says how it is read, how an editor can complete it, and what may change once the study has begun.",
    ...entries,
  );
}

function commands(): string {
  function rowOf({
    flags,
    description,
    defaultValue,
    defaultValueDescription,
    argChoices,
    mandatory,
  }: Option): string[] {
    // A default that depends on other settings is told at the end of the description.
    const [, meaning = description, told = ""] = /^(.*?) ?\(default: ([^()]*)\)$/.exec(description) ?? [];
    const usual = defaultValueDescription ?? [defaultValue ?? []].flat().join(",");
    const choices = argChoices ? ` It takes ${argChoices.map(code).join(" or ")}.` : "";
    return [code(flags), usual ? code(usual) : mandatory ? "required" : told, sentence(meaning) + choices];
  }
  function sectionOf(command: Command, above: string, level: string): string[] {
    const name = `${above} ${command.name()}`;
    const described = command.registeredArguments.filter(({ description }) => description);
    return [
      `${level} ${name}`,
      `${code(`${name} ${command.usage()}`.trim())}: ${sentence(command.description())}`,
      table(
        ["Option", "Default", "Meaning"],
        [
          ...described.map((argument) => [code(`<${argument.name()}>`), "", sentence(argument.description)]),
          ...command.options.filter(({ hidden }) => !hidden).map(rowOf),
        ],
      ),
      ...command.commands.flatMap((inner) => sectionOf(inner, name, `${level}#`)),
    ];
  }
  const groups = [...new Set(program.commands.map((command) => command.helpGroup()))];
  return page(
    "Commands",
    "the commands' own help",
    "In a clone, write `npx ceteris` for `ceteris`. [Exit statuses and JSON](../guides/programs.md#the-command-line) are the same for every command.",
    ...groups.flatMap((group) => [
      `## ${group.replace(/:$/, "")}`,
      ...program.commands
        .filter((command) => command.helpGroup() === group)
        .flatMap((command) => sectionOf(command, "ceteris", "###")),
    ]),
  );
}

type Content = { content: Record<string, { schema: Schema }> };

interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

interface Operation {
  summary: string;
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: { 200: Content };
}

function api(): string {
  const { paths, components } = openApiOf(ROUTES) as unknown as OpenApi;
  const outer = (schema: Schema): ReturnType<typeof fieldsOf> =>
    fieldsOf(schema).filter(({ path }) => !path.includes("."));
  const replyTable = (fields: ReturnType<typeof fieldsOf>): string =>
    table(
      ["Field", "Holds", "Meaning"],
      fields.map(({ path, schema }) => [code(path), typeOf(schema), meaningOf(schema)]),
    );
  function routeOf(title: string, { summary, parameters, requestBody, responses }: Operation): string[] {
    const query = parameters.filter((parameter) => parameter.in === "query");
    const [body] = Object.values(requestBody?.content ?? {}).map(({ schema }) => schema);
    const replies = Object.entries(responses[200].content);
    return [
      `### ${code(title)}`,
      summary,
      fieldTable(query.map(({ name, schema, required }) => ({ path: `?${name}`, schema, required }))),
      ...(body ? [`The body is ${typeOf(body)}.`, fieldTable(outer(body))] : []),
      ...replies.flatMap(([type, { schema }]) =>
        type === "application/json"
          ? [`The reply is ${typeOf(schema)}.`, replyTable(outer(schema))]
          : [`The reply is ${code(type)}.`],
      ),
    ];
  }
  return page(
    "The HTTP API",
    "the OpenAPI document",
    "[The guide for programs](../guides/programs.md#the-http-api) has an example, and the rules that all routes share. A server gives the whole document, with every nested field, at `/api/openapi.json`. `ceteris run --json` prints a [StudyResult](#studyresult).",
    "## Routes",
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, operation]) => routeOf(`${method.toUpperCase()} ${path}`, operation)),
    ),
    "## Shapes",
    ...Object.entries(components.schemas)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([name, schema]) => [
        `### ${name}`,
        meaningOf(schema),
        {
          StudySpec: "This is [a study](study-file.md) with its defaults filled in.",
          Recipe: "This is [a recipe](recipes.md) with its defaults filled in.",
        }[name] ??
          (replyTable(fieldsOf(schema)) || `It is ${typeOf(schema)}.`),
      ]),
  );
}

function gameOptions(): string {
  return page(
    "Games' options and outcomes",
    "the games' definitions",
    "A study gives these options under `options`, and `ceteris play` takes them as `--option KEY=VALUE`. The option `preset` picks a named set of them, and any option beside it overrides it. [The rules](games.md) have a page of their own.",
    ...GAMES.flatMap(({ name, title, options, presets = {}, outcomes, primary }) => [
      `## ${name}`,
      `These are the options of ${title}.`,
      fieldTable(fieldsOf(jsonSchemaOf(options))),
      table(
        ["Preset", "Sets"],
        Object.entries(presets).map(([preset, set]) => [
          code(preset),
          Object.entries(set)
            .map(([option, value]) => code(`${option}: ${value}`))
            .join(", "),
        ]),
      ),
      table(
        ["Outcome", "Kind", "Scale", "Meaning"],
        outcomes.map(({ name, kind, scale, meaning, caution, probed }) => [
          code(name),
          [kind, primary.includes(name) && "primary", probed && "probed"].filter(Boolean).join(", "),
          scale,
          [meaning, caution].filter(Boolean).join(" "),
        ]),
      ),
    ]),
  );
}

function arms(): string {
  return page(
    "Built-in arms",
    "the arms' definitions",
    "A study lists these by name under `arms`. [The guide to wordings](../guides/wordings.md) explains the families, what it means to waive a clause, and how to write an arm of your own.",
    table(
      ["Arm", "Wording", "Waives", "Its check expects"],
      BUILT_IN_ARMS.map(({ name, summary, caution, waive = [], expects }) => [
        code(name),
        [summary, caution].filter(Boolean).join(" "),
        waive.join(", "),
        expects ? `${expects.direction} ${code(expects.measure)}` : "",
      ]),
    ),
  );
}

function recipes(): string {
  return page(
    "Training recipes",
    "the schemas that check a recipe",
    "A recipe is YAML or JSON, and its `method` says which of these tables holds. [The guide to training](../guides/train.md) has examples.",
    ...Object.entries(METHODS).flatMap(([name, { title, schema }]) => [
      `## ${name}`,
      sentence(title),
      fieldTable(fieldsOf(jsonSchemaOf(schema))),
    ]),
  );
}

/** The text of each page, by its path in the repository. */
export function referencePages(): Record<string, string> {
  return {
    "docs/reference/study-file.md": studyFile(),
    "docs/reference/commands.md": commands(),
    "docs/reference/api.md": api(),
    "docs/reference/game-options.md": gameOptions(),
    "docs/reference/arms.md": arms(),
    "docs/reference/recipes.md": recipes(),
  };
}
