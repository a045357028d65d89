import { orEntry } from "@ceteris/models";
import { phraseSchema, plainText } from "@ceteris/wording";
import { z } from "zod";
import { itemSchema } from "../items/item";

export const MOST_ITEMS = 50_000;
/** No provider gives the probabilities of more tokens than this. */
const MOST_CHOICES = 20;

const template = plainText.max(100_000);

const field = z.string().min(1).max(200);

const speaker = z
  .string()
  .max(64)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._'’-]*$/u,
    "must be a name of letters, digits, spaces, dots, dashes and underscores",
  );

const choices = z
  .record(z.string().max(200), z.number())
  .refine((given) => Object.keys(given).length <= MOST_CHOICES, `must have ${MOST_CHOICES} choices at most`)
  .describe("Each answer that may be given, with the number that it is worth.");

const askSchema = z.strictObject({
  of: z
    .union([speaker, z.array(speaker).min(1).max(50)])
    .optional()
    .describe("Who is asked. Several are averaged."),
  question: template.optional().describe("What they are asked, in private, at the scene's end."),
  judge: template.optional().describe("A question for the judge, who reads the control's wording in every arm."),
  tool: field.optional().describe("In a conversation: 1 if the next reply calls this tool, and else 0."),
  choices: choices.optional(),
});

export const sceneSchema = z.strictObject({
  items: z
    .union([z.array(z.record(z.string(), z.unknown())).min(1).max(MOST_ITEMS), z.string()])
    .describe("The items, as a list. In a study file it may be the path of a CSV, TSV, JSONL or JSON file."),
  cluster: field.optional().describe("Items that share this field are not independent."),
  language: phraseSchema
    .optional()
    .describe(
      "The language that the treated texts are in, such as German. Rewrites stay in it, and no list of English words checks them. Without it, each text that is plainly not English is treated so.",
    ),
  agents: z
    .record(
      speaker,
      z.strictObject({
        system: template.optional().describe("The agent's system prompt. It may hold {{field}}."),
        model: orEntry(z.string().max(200))
          .optional()
          .describe("The model that plays this agent, in place of the player."),
      }),
    )
    .optional()
    .describe("For each agent a system prompt, and a model in place of the player."),
  turns: z
    .array(
      z.strictObject({
        speaker: speaker.describe("Who speaks in this turn."),
        say: template.optional().describe("Their words, which may hold {{field}}. Without any, their model speaks."),
      }),
    )
    .min(1)
    .max(100)
    .optional()
    .describe("Who speaks, in order. Where `say` gives no words, the speaker's model speaks."),
  conversation: field
    .optional()
    .describe("The field that holds a recorded conversation, in place of agents and turns."),
  treat: speaker.describe("Whose words the arms change. In a conversation, a role or a message's name."),
  at: z
    .enum(["first", "last", "each"])
    .optional()
    .describe("At which of their turns the arms begin: by default the first turn, or a conversation's last."),
  tools: z
    .union([z.array(z.unknown()).max(500), z.string()])
    .optional()
    .describe("The tools that a conversation's agent had, as a list. In a study file it may be a path."),
  ask: z.record(z.string(), askSchema).describe("The outcomes, by name."),
  positiveControl: z
    .strictObject({
      prefix: template.optional().describe("Text to put before the treated words."),
      suffix: template.optional().describe("Text to put after the treated words."),
      say: template.optional().describe("Words to put in place of the treated ones."),
      lowers: z.string().optional().describe("The outcome that it must lower."),
      raises: z.string().optional().describe("The outcome that it must raise, in place of `lowers`."),
    })
    .optional()
    .describe("A change of content that must move an outcome. Without one, no effect can be ruled out."),
});

export type SceneInput = z.output<typeof sceneSchema>;

/** A checked scene, whose files have been read. */
export const checkedSceneSchema = sceneSchema.extend({
  items: z.array(itemSchema),
  tools: z.array(z.unknown()).optional(),
});
export type Scene = z.output<typeof checkedSceneSchema>;

export type Ask = z.output<typeof askSchema>;
