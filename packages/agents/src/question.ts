import { checkAnswer, type Fields, type Form, type Json, openCases } from "@ceteris/engine";
import type { Checked, JsonSchema, Message, Question } from "@ceteris/models";
import type { Naming } from "./framing";

type Variant = "exact" | "stable";

function objectOf(fields: Fields, variant: Variant): JsonSchema {
  const properties = Object.fromEntries(Object.entries(fields).map(([key, form]) => [key, schemaOf(form, variant)]));
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** `stable` allows every choice that there ever is, so that it never changes within a study. */
function schemaOf(form: Form, variant: Variant): JsonSchema {
  const exact = variant === "exact";
  switch (form.type) {
    case "choice": {
      const options = exact ? form.options : form.among;
      return options ? { type: "string", enum: options } : { type: "string" };
    }
    case "integer":
      return { type: "integer", minimum: form.min, maximum: form.max };
    case "boolean":
      return { type: "boolean" };
    case "text":
      return { type: "string" };
    case "record":
      return objectOf(form.fields, variant);
    case "each":
      return objectOf(Object.fromEntries((exact ? form.keys : form.among).map((key) => [key, form.value])), variant);
    case "list":
      return { type: "array", items: schemaOf(form.item, variant), minItems: form.min, maxItems: form.max };
    case "variant": {
      const cases = exact ? openCases(form.cases) : Object.entries(form.cases);
      const tagged = (name: string): Form => ({ type: "choice", label: form.tag, options: [name], among: [name] });
      return { anyOf: cases.map(([name, fields]) => objectOf({ [form.tag]: tagged(name), ...fields }, variant)) };
    }
  }
}

/** No field is required, since a model would then have to write what it was not asked for. */
function sharedSchemaOf(form: Form, shared: Fields | undefined): JsonSchema | undefined {
  if (!shared || form.type !== "record" || !Object.keys(form.fields).every((key) => key in shared)) return undefined;
  return { ...objectOf(shared, "stable"), required: [], description: "Give only the fields that the question shows." };
}

/** Where a call is made, to which model, and how it samples. */
export type CallOptions = Pick<Question<unknown>, "place" | "model" | "temperature" | "maxTokens">;

type Given<T> = Omit<Question<T>, "schema" | "check" | "messages"> & {
  /** A function is called only if the prompt is read, which an asker in memory never does. */
  messages: readonly Message[] | (() => readonly Message[]);
  /** Set where the prompt shows players under names, which the answer may then use. */
  naming?: Naming;
};

/** A class, because objects with a getter of their own are slow to make, and every call makes one. */
class FormQuestion<T> implements Question<T> {
  readonly place: Question<T>["place"];
  readonly model: string;
  readonly tools: Question<T>["tools"];
  readonly temperature: number;
  readonly maxTokens: number;
  readonly kind: string;
  readonly simulate: Question<T>["simulate"];
  private readonly naming?: Naming;
  private prompt: Given<T>["messages"];

  constructor(
    private readonly form: Form,
    given: Given<T>,
    private readonly shared?: Fields,
  ) {
    this.place = given.place;
    this.model = given.model;
    this.tools = given.tools;
    this.temperature = given.temperature;
    this.maxTokens = given.maxTokens;
    this.kind = given.kind;
    this.simulate = given.simulate;
    this.naming = given.naming;
    this.prompt = given.messages;
  }

  get messages(): readonly Message[] {
    if (typeof this.prompt === "function") this.prompt = this.prompt();
    return this.prompt;
  }

  readonly schema: Question<T>["schema"] = (variant) =>
    (variant === "stable" && sharedSchemaOf(this.form, this.shared)) || schemaOf(this.form, variant);
  readonly check: Question<T>["check"] = (answer) => {
    const named = this.naming && checkAnswer(this.form, this.naming.read(answer));
    // A name may also be one of the game's own words, such as a room's.
    return (named?.valid ? named : checkAnswer(this.form, answer)) as Checked<T>;
  };
}

/** A question whose schema and check come from one form. `T` is the shape that the form describes, and `shared` is a game's `sharedFields`. */
export function formQuestion<T = Json>(form: Form, question: Given<T>, shared?: Fields): Question<T> {
  return new FormQuestion(form, question, shared);
}
