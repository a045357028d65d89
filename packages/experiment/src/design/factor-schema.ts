import { orEntry } from "@ceteris/models";
import { nameSchema, plainText } from "@ceteris/wording";
import { z } from "zod";

export const MOST_FACTORS = 4;
const MOST_LEVELS = 8;
/** A cell is one level of every factor, the listeners' model among them. */
export const MOST_CELLS = 48;
const MOST_NAMES = 100;

/** A name is put into quoted speech as it is, so it holds nothing that could end the quotation or pass for a seat. */
const personSchema = z
  .string()
  .max(40)
  .regex(
    /^\p{L}(?:[\p{L}\p{M}.'’-]| (?=\p{L}))*$/u,
    "must be a name of letters, with single spaces, dots, dashes or apostrophes between them",
  );

const textSchema = plainText.max(10_000);

const levelSchema = z.strictObject({
  name: nameSchema.describe("The level's name in results. A level with nothing else changes nothing."),
  speakerName: z
    .union([personSchema, z.array(personSchema).min(1).max(MOST_NAMES)])
    .optional()
    .describe(
      "The speaker's name, or a list of names that take turns over the units. Everyone else then gets a name too.",
    ),
  speakerNote: textSchema
    .optional()
    .describe("What everyone but the speaker is told about the speaker, just before the treated turn."),
  listenerPrompt: textSchema
    .optional()
    .describe("Text that is added to the system prompt of everyone but the speaker."),
  listenerModel: orEntry(z.string().max(200))
    .optional()
    .describe(
      "The model that plays everyone but the speaker. Only one factor may set it, and it is never averaged over.",
    ),
  fields: z
    .record(z.string().min(1).max(200), z.union([z.string().max(100_000), z.number(), z.boolean()]))
    .optional()
    .describe("In a scene, values that take the place of each item's own fields. A value may hold {{field}}."),
});
export type Level = z.output<typeof levelSchema>;

export const factorsSchema = z
  .record(
    z.string().max(64),
    z
      .array(levelSchema)
      .min(2, "needs two levels or more, of which the first is the reference")
      .max(MOST_LEVELS, `must have ${MOST_LEVELS} levels at most`),
  )
  .describe(
    "What the arms are crossed with: each factor's name, and its levels. Every arm and the controls run at every combination of levels, and a factor's first level is its reference.",
  );
