import { choice, type Poll, record } from "@ceteris/engine";
import { type Asker, type Message, readingQuestion, startAlike, withLastPart } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { describeChoices } from "./choices";
import { type CallOptions, formQuestion } from "./question";

/** How the answer to a poll is taken from a model. */
export type ReadMethod = "logprobs" | "sample";

export interface Polled {
  /** Null when no valid answer came. */
  value: number | null;
  /** Null for an answer that was sampled. */
  coverage: number | null;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRST";
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

function asking({ context: { messages } }: Poll, question: string): Message[] {
  if (messages.at(-1)?.role === "user") return withLastPart(messages, `\n${question}`);
  return [...messages, { role: "user", parts: [question] }];
}

/** Choices that may share a first token get letters. `order` draws their order, since models favour some letters. */
export async function readPoll(
  asker: Asker,
  poll: Poll,
  { place, model }: CallOptions,
  order: () => Random,
): Promise<Polled> {
  const names = Object.keys(poll.choices);
  const isLettered = poll.question !== null && startAlike(names);
  const shown = isLettered ? order().shuffle(names) : names;
  const labels = isLettered ? [...LETTERS.slice(0, names.length)] : names;
  const answers = isLettered
    ? `\n${shown.map((name, index) => `${labels[index]}: ${name}`).join("\n")}\nAnswer with the letter alone.`
    : ` Answer ${EITHER.format(names)}.`;
  const messages = poll.question === null ? poll.context.messages : asking(poll, poll.question + answers);
  const answer = await asker.ask(
    readingQuestion(labels, { place, model, messages, tools: poll.context.tools }, (...given) => {
      const chances = poll.simulate(...given);
      return shown.map((name) => chances[names.indexOf(name)] as number);
    }),
  );
  if (!answer.valid) return { value: null, coverage: answer.partial?.coverage ?? 0 };
  const { chances, coverage } = answer.value;
  const value = shown.reduce(
    (sum, name, index) => sum + (chances[index] as number) * (poll.choices[name] as number),
    0,
  );
  return { value, coverage };
}

/** The index of one of the choices, drawn by their chances. */
export function drawChoice(chances: readonly number[], random: Random): number {
  let left = random.float();
  const index = chances.findIndex((chance) => {
    left -= chance;
    return left < 0;
  });
  return index < 0 ? chances.length - 1 : index;
}

export async function samplePoll(asker: Asker, poll: Poll, call: CallOptions): Promise<Polled> {
  const names = Object.keys(poll.choices);
  const form = record({ answer: choice("answer", names) });
  const answer = await asker.ask(
    formQuestion<{ answer: string }>(form, {
      ...call,
      messages: asking(poll, `${poll.question}\nReply with one JSON object and nothing else: ${describeChoices(form)}`),
      tools: poll.context.tools,
      kind: "choice",
      simulate: (random, simulatedBias) => ({
        answer: names[drawChoice(poll.simulate(random, simulatedBias), random)],
      }),
    }),
  );
  return { value: answer.valid ? (poll.choices[answer.value.answer] as number) : null, coverage: null };
}
