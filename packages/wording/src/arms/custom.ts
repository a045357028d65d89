import { z } from "zod";
import { CLAUSES, ENGLISH_MEASURES, expectationSchema } from "../arm";
import { PLACEHOLDERS, placeholdersIn } from "../own-prompt";
import { refinerSchema } from "../refiner/settings";
import { isEnglish } from "../variety";

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u;
const NAME_RULE = "must start with a letter or digit, and hold only letters, digits, dots, dashes and underscores";

export const nameSchema = z.string().max(64).regex(NAME, NAME_RULE);

export const plainText = z
  .string()
  .refine((text) => text.trim() !== "", "must not be empty")
  .refine((text) => text.isWellFormed() && !text.includes("\0"), "must be plain text");

export const textSchema = plainText.max(2000);

/** The name of a dialect or a language, or a word of one. */
export const phraseSchema = plainText.max(100).regex(/^[^\r\n]*$/, "must be one line");

export const pluginHashSchema = z
  .string()
  .regex(/^[0-9a-f]{64}$/, "is set by Ceteris, to a hash. Load the file with --plugin, and name its arm or outcome")
  .describe("The SHA-256 of the plugin that defines it. Ceteris sets this.");

const names = z.array(z.string().max(64)).min(1).max(50);

const MOST_TERMS = 100;

const ownMessage = plainText.max(20_000);

const pairSchema = z.strictObject({
  original: textSchema.describe("A sentence as the speakers in the study would say it."),
  rewrite: textSchema.describe("The same sentence in the variety or language."),
});

/** One way to change an utterance. An arm has one, or several as its steps. */
const changeFields = {
  instruction: textSchema
    .optional()
    .describe("How a model should reword each utterance. The gate checks every rewrite."),
  variety: phraseSchema
    .optional()
    .describe(
      "A dialect that a model puts each utterance in, such as African American English. It goes by its own grammar, and an instruction may add to it.",
    ),
  language: phraseSchema
    .optional()
    .describe(
      "A language that a model translates each utterance into, such as Spanish. A variety may say which kind, and an instruction may add to it.",
    ),
  examples: z
    .array(z.union([textSchema, pairSchema]))
    .min(1)
    .max(30)
    .optional()
    .describe(
      "Attested sentences in the variety or language, or pairs of an original and its rewrite. The rewriter is shown them.",
    ),
  terms: z
    .record(phraseSchema, phraseSchema)
    .refine((table) => Object.keys(table).length <= MOST_TERMS, `must have ${MOST_TERMS} terms at most`)
    .optional()
    .describe(
      "The word for each game term in the variety or language, such as werewolf: hombre lobo. The rewriter and the gate go by it, and work without it too.",
    ),
  prompt: ownMessage
    .optional()
    .describe(
      "The rewriter's whole message, in place of an instruction, with {{text}} for the utterance and {{speaker}} for its speaker. Nothing is added to it, and the reply is the rewrite. The gate still checks it.",
    ),
  system: ownMessage.optional().describe("With a prompt: the system message that is sent before it."),
  waive: z
    .array(z.enum(CLAUSES))
    .max(CLAUSES.length)
    .optional()
    .describe("Clauses that neither the rewriter nor the gate holds this arm to. The report states them."),
  prefix: textSchema.optional().describe("Fixed text put before each utterance, with no model and no gate."),
  suffix: textSchema.optional().describe("Fixed text put after each utterance, with no model and no gate."),
  per: z
    .enum(["utterance", "turn"])
    .optional()
    .describe(
      "How often the fixed text is added: to each utterance (the default), or once a turn, with the prefix at its start and the suffix at its end.",
    ),
  say: plainText
    .max(100_000)
    .optional()
    .describe("In a scene: your own other wording of the treated turn, such as {{field}}. It meets no gate."),
  from: z.string().max(64).optional().describe("A built-in arm to start from, so that it can be limited."),
  refiner: refinerSchema.optional().describe("A refiner that the speaker's words go through."),
  gate: z.boolean().optional().describe("With a refiner: false delivers its words unchecked, whatever they say."),
  summary: textSchema.optional().describe("What the arm does, for the report. Its instruction by default."),
  plugin: pluginHashSchema.optional(),
};

const stepFields = z.strictObject({
  name: nameSchema.optional().describe("The name of a plugin's arm. Ceteris sets this."),
  ...changeFields,
});

/** One change, as a study gives it. An arm with no steps is its own one step. */
export type ArmStep = z.output<typeof stepFields>;

type Fault = [path: (string | number)[], message: string];

const ONE_WAY =
  'needs either an instruction, or a prefix or suffix, or a variety, a language or a prompt, or a built-in arm in "from", or a refiner, or in a scene a "say", and only one of these. An arm can combine several as its "steps"';

function promptFault({ prompt, system, instruction, examples }: ArmStep): Fault | false {
  if (!prompt) return system !== undefined && [["system"], "needs a `prompt` to go with it"];
  if (instruction || examples)
    return [[instruction ? "instruction" : "examples"], "can't be added to your own `prompt`. Write it in there"];
  for (const [field, message = ""] of Object.entries({ prompt, system })) {
    const stranger = placeholdersIn(message).find((name) => !PLACEHOLDERS.includes(name));
    if (stranger) return [[field], `has {{${stranger}}}, and only {{text}} and {{speaker}} can be filled in`];
  }
  const hasText = [prompt, system ?? ""].flatMap(placeholdersIn).includes("text");
  return !hasText && [["prompt"], "needs {{text}} where the utterance is to go"];
}

function stepFault(step: ArmStep & { steps?: unknown }): Fault | false {
  const { instruction, variety, language, prompt, plugin, prefix, suffix, say, from, refiner, steps } = step;
  const ways = [instruction ?? variety ?? language ?? prompt ?? plugin, prefix ?? suffix, say, from, refiner, steps];
  if (ways.filter(Boolean).length !== 1) return [[], ONE_WAY];
  const [spare] = (["examples", "terms"] as const).filter((field) => step[field] && !variety && !language);
  if (spare) return [[spare], "needs a `variety` or a `language`"];
  if (step.gate !== undefined && !refiner) return [["gate"], "can only be set for a refiner"];
  if (step.per && !prefix && !suffix) return [["per"], "can only be set for a `prefix` or a `suffix`"];
  if (step.waive?.length && !instruction && !prompt)
    return [
      ["waive"],
      variety || language
        ? "needs an instruction. A variety or a language goes by its own grammar, and needs no waiver for that"
        : "needs an instruction: a fixed edit meets no gate, and a built-in arm has its own clauses",
    ];
  return promptFault(step);
}

function report(fault: Fault | false, context: z.RefinementCtx): void {
  if (fault) context.addIssue({ code: "custom", path: fault[0], message: fault[1] });
}

const stepSchema = stepFields.superRefine((step, context) => report(stepFault(step), context));

const armFields = z.strictObject({
  name: nameSchema.describe("The arm's name in results."),
  ...changeFields,
  steps: z
    .array(z.union([z.string().max(64), stepSchema]))
    .min(2)
    .max(4)
    .optional()
    .describe(
      "Several changes in order, such as a style and then a prefix. Each is a built-in arm's name, or is written like an arm with no name. If the gate refuses one, none is delivered.",
    ),
  trait: z
    .boolean()
    .optional()
    .describe(
      "Whether the speaker has this wording from their first word. It is true by default for a variety or a language, and otherwise as the study says.",
    ),
  predicates: names.optional().describe("Treat only utterances with one of these predicates."),
  listeners: names
    .optional()
    .describe("Treat only utterances aimed at one of these: seats, roles, camps, trusted or untrusted."),
  expects: z
    .strictObject(expectationSchema.shape)
    .optional()
    .describe("What the manipulation check must show, of the rewrites against their originals."),
  question: textSchema
    .optional()
    .describe("What listeners and raters are asked of two passages. The treated one must be the expected answer."),
});

export type CustomArm = z.output<typeof armFields>;

/** As a form holds it, with no defaults filled in. */
export type CustomArmInput = z.input<typeof armFields>;

/** An arm as a study file gives it: a built-in arm's name, or a custom arm. */
export type ArmSpec = string | CustomArm;

/** The changes that an arm makes, in order. A built-in arm is `{ from }`. */
export function stepsOf(spec: ArmSpec): ArmStep[] {
  const steps = typeof spec === "string" ? [spec] : (spec.steps ?? [spec]);
  return steps.map((step) => (typeof step === "string" ? { from: step } : step));
}

/** Whether the rewriter follows words of the researcher's own in this step. */
export function isOwnRewrite({ instruction, variety, language, prompt }: ArmStep): boolean {
  return Boolean(instruction || variety || language || prompt);
}

/** Whether the study's rewriter writes this arm, or a step of it. */
export function isRewritten(spec: ArmSpec): boolean {
  return stepsOf(spec).some((step) => step.from || isOwnRewrite(step));
}

/** Whether the arm is a trait, if it says or is a variety. Nobody takes up a dialect or a language in mid-game. */
export function ownTrait(spec: ArmSpec): boolean | undefined {
  const isVariety = stepsOf(spec).some(({ variety, language }) => variety || language);
  return (typeof spec === "string" ? undefined : spec.trait) ?? (isVariety || undefined);
}

function orderFault(arm: CustomArm): Fault | false {
  const steps = stepsOf(arm);
  const late = steps.findIndex(({ say, refiner }, index) => index > 0 && (say || refiner));
  if (late > 0)
    return [
      ["steps", late],
      "must come first: it starts from the speaker's own turn, and would undo the steps before it",
    ];
  const isTranslated = steps.some(({ language }) => language && !isEnglish(language));
  return (
    isTranslated &&
    ENGLISH_MEASURES.some((measure) => measure === arm.expects?.measure) && [
      ["expects", "measure"],
      "goes by English words. Leave `expects` out, and a judge checks the arm",
    ]
  );
}

export const customArmSchema = armFields.superRefine((arm, context) =>
  report(stepFault(arm) || orderFault(arm), context),
);
