import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { decodeText, InputError, parseInput } from "@ceteris/input";
import { versionsSchema } from "@ceteris/store";
import { z } from "zod";
import { bytesOf } from "./files";

export const FORMAT = "ceteris-bundle";
export const FORMAT_VERSION = 3;
export const MANIFEST = "manifest.json";

const MANIFEST_BYTES = 4 * 1024 * 1024;

const fileEntry = z.object({ bytes: z.int().min(0), sha256: z.string(), rows: z.int().min(0).optional() });

const manifestSchema = z.object({
  format: z.literal(FORMAT).describe(`Always "${FORMAT}".`),
  formatVersion: z
    .int()
    .min(2, "must be 2 or later, since no release wrote an earlier format")
    .describe("The version of this layout."),
  exportedAt: z.string().describe("When the bundle was written."),
  exportedBy: z.string().describe("The version of Ceteris that wrote it."),
  kind: z.string().describe("The kind of run that it is a bundle of, such as study or tournament."),
  study: z.string().describe("That run's name."),
  id: z.string().describe("Its id in `runs`."),
  status: z.string().describe("running, paused, cancelled or done."),
  simulated: z.boolean().describe("Whether any of its models is simulated."),
  versions: versionsSchema.describe("The versions under which the study began."),
  models: z.record(z.string(), z.unknown()).describe("The models that were asked for, by their part."),
  modelsServed: z
    .array(z.object({ model: z.string(), servedBy: z.string().nullable(), calls: z.int() }))
    .describe("For each model asked for, the names that its replies gave, the runs made from this one included."),
  files: z.record(z.string(), fileEntry).describe("Every other file's size, SHA-256 and, for a table, rows."),
});

export type Manifest = z.output<typeof manifestSchema>;
export type FileEntry = z.output<typeof fileEntry>;

export const MANIFEST_FIELDS: [name: string, meaning: string][] = Object.entries(manifestSchema.shape).map(
  ([name, { description = "" }]) => [name, description],
);

export async function readManifest(folder: string, name: string = MANIFEST): Promise<Manifest> {
  const path = join(folder, name);
  const text = decodeText(await buffer(bytesOf(folder, name, MANIFEST_BYTES)), path);
  let value: Partial<Record<keyof Manifest, unknown>> | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError(`${path} is damaged: it is not valid JSON.`);
  }
  if (value?.format !== FORMAT) throw new InputError(`${path} is not the manifest of a Ceteris bundle.`);
  if (typeof value.formatVersion === "number" && value.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      `${path}: the bundle is in format ${value.formatVersion}, and this Ceteris reads up to format ${FORMAT_VERSION}. Upgrade Ceteris.`,
    );
  }
  return parseInput(manifestSchema, value, () => path);
}
