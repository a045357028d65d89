import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { GAMES } from "@ceteris/games";
import { InputError, type Locate, nowhere, parseInput, quote, refuse } from "@ceteris/input";
import { type ArmCode, BUILT_IN_ARMS, customArmSchema, loadArmCode, textSchema } from "@ceteris/wording";
import { z } from "zod";
import { RESERVED_COLUMNS } from "../analysis/rows";
import { ownOutcomeSchema, type StudySpec } from "../design/spec";
import { PLUGINS, type Plugin, pluginArms, pluginOutcomes, pluginParts } from "./registry";

const code = <Code>(): z.ZodType<Code> => z.custom<Code>((value) => typeof value === "function", "must be a function");

const { name, instruction, waive, expects, question } = customArmSchema.shape;

export const armSchema = z
  .strictObject({
    name,
    summary: textSchema,
    instruction,
    waive,
    expects,
    question,
    when: code<ArmCode["when"]>().optional(),
    edit: code<ArmCode["edit"]>().optional(),
  })
  .refine(
    (arm) => Boolean(arm.instruction) !== Boolean(arm.edit),
    "needs either an instruction or an edit, and not both",
  );

export const outcomeSchema = ownOutcomeSchema
  .omit({ plugin: true })
  .extend({ compute: code<Plugin["outcomes"][number]["compute"]>() });

const pluginSchema = z
  .object({
    arms: z.array(armSchema).default([]),
    outcomes: z.array(outcomeSchema).default([]),
  })
  .refine(
    ({ arms, outcomes }) => arms.length + outcomes.length > 0,
    'must export a list named "arms", or one named "outcomes"',
  );

/** The names that no outcome of a researcher's own may have. */
export const TAKEN_COLUMNS = [...RESERVED_COLUMNS.map((name) => ({ name })), ...GAMES.flatMap((game) => game.outcomes)];

function checkNames(
  locate: Locate,
  field: string,
  own: readonly { name: string }[],
  taken: readonly { name: string }[],
): void {
  const names = [...taken, ...own].map((each) => each.name.toLowerCase());
  const index = own.findIndex((each, at) => names.indexOf(each.name.toLowerCase()) < taken.length + at);
  if (index >= 0) refuse(locate, [field, index], `the name ${quote(own[index]?.name as string)} is taken.`);
}

/** Runs a file of the researcher's own code, and adds its arms and outcomes to those that a study can name. */
export async function loadPlugin(path: string): Promise<void> {
  const refused = (error: unknown): never => {
    throw new InputError(
      `${path}: the plugin can't be loaded. ${error instanceof Error ? error.message : String(error)}`,
    );
  };
  const plugin = hash("sha256", await readFile(path).catch(refused));
  if (PLUGINS.has(plugin)) return;
  // Node keeps a module by its address, and the hash must be that of the code which runs.
  const exported: object = await import(`${pathToFileURL(path)}?${plugin}`).catch(refused);
  const locate: Locate = () => path;
  const { arms, outcomes } = parseInput(pluginSchema, { ...exported }, locate);
  checkNames(locate, "arms", arms, [...BUILT_IN_ARMS, ...pluginArms()]);
  checkNames(locate, "outcomes", outcomes, [...TAKEN_COLUMNS, ...pluginOutcomes()]);
  const described = arms.map(({ when: _, edit: __, ...arm }, index) =>
    parseInput(customArmSchema, { ...arm, plugin }, locate, ["arms", index]),
  );
  for (const arm of arms) loadArmCode(plugin, arm.name, arm);
  PLUGINS.set(plugin, {
    path: resolve(path),
    arms: described,
    outcomes: outcomes.map((outcome) => ({ ...outcome, plugin })),
  });
}

export interface PluginFile {
  path: string;
  plugin: string;
}

/** The loaded files that a study uses. */
export function pluginFilesOf(spec: StudySpec): PluginFile[] {
  const used = new Set(pluginParts(spec).map(({ plugin }) => plugin));
  return [...PLUGINS].flatMap(([plugin, { path }]) => (path && used.has(plugin) ? { path, plugin } : []));
}

/** Loads in this thread the same code that another thread loaded. */
export async function loadPluginsAgain(files: readonly PluginFile[]): Promise<void> {
  for (const { path, plugin } of files.filter((file) => !PLUGINS.has(file.plugin))) {
    if (hash("sha256", await readFile(path).catch(nowhere)) !== plugin)
      throw new InputError(`${path}: the plugin has changed since it was loaded. Start Ceteris again.`);
    await loadPlugin(path);
  }
}
