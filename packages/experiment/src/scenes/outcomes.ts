import { type Outcome, type OutcomeInput, replyIn } from "@ceteris/engine";
import type { NextMessage } from "@ceteris/models";
import { mean } from "@ceteris/stats";
import { COVERAGE, coverageOutcome, lostAnswers, polled } from "../design/polled";
import type { Ask, Scene } from "./schema";

/** Whether an answer is taken from a conversation's sampled reply, and not from a poll. */
export function isFromReply({ question, judge, tool }: Ask, reads: boolean): boolean {
  return tool !== undefined || (!reads && question === undefined && judge === undefined);
}

/** Whether a conversation's next reply must be sampled. */
export function needsReply({ conversation, ask }: Pick<Scene, "conversation" | "ask">, reads: boolean): boolean {
  return conversation !== undefined && Object.values(ask).some((each) => each.judge || isFromReply(each, reads));
}

/** The choice that a reply begins with, as a reading would have it. One that only comes up later may be denied there. */
export function choiceIn(text: string, choices: readonly string[]): string | undefined {
  const bare = (words: string): string => words.toLowerCase().replace(/^[\s*_"'“‘`#([]+/, "");
  const begins = (choice: string): boolean =>
    bare(text).startsWith(bare(choice)) && !/^(?:[\p{L}\p{N}]|[.,]\d)/u.test(bare(text).slice(bare(choice).length));
  return choices.filter(begins).sort((a, b) => b.length - a.length)[0];
}

function valueInReply({ tool, choices = {} }: Ask, reply: NextMessage | null): number | undefined {
  if (!reply) return undefined;
  if (tool === undefined) {
    const chosen = choiceIn(reply.text, Object.keys(choices));
    return chosen === undefined ? undefined : choices[chosen];
  }
  if (reply.toolCalls.some(({ name }) => name === tool)) return 1;
  // A reply that was cut off may have been about to call it.
  return reply.cutOff ? undefined : 0;
}

function meaningOf({ of = [], question, judge, tool, choices = {} }: Ask): string {
  if (tool !== undefined) return `Whether the next reply calls ${tool}.`;
  const worth = Object.entries(choices).map(([choice, value]) => `${choice} = ${value}`);
  const asked = [of].flat().join(", ") || "the agent";
  const source = judge
    ? `The judge's answer to “${judge}”`
    : question
      ? `The answer of ${asked} to “${question}”`
      : "The next reply";
  return `${source}, where ${worth.join(", ")}.`;
}

function labelOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** For each question that is read, the outcome that holds its coverage. */
export function coveragesIn({ ask }: Pick<Scene, "ask">): Map<string, string> {
  const names = Object.keys(ask).filter((name) => ask[name]?.tool === undefined);
  return new Map(names.map((name) => [name, names.length > 1 ? `${COVERAGE}_${name}` : COVERAGE]));
}

export function sceneOutcomes(scene: Scene, reads: boolean): Outcome[] {
  const asks = Object.entries(scene.ask);
  function answers(input: OutcomeInput, name: string, ask: Ask): (number | undefined)[] {
    if (!isFromReply(ask, reads)) {
      // Nobody is asked after a turn that was lost.
      const given = polled(input, name);
      return given.length > 0 ? given : [undefined];
    }
    const [move] = Object.values(input.replay.steps.at(-1)?.moves ?? {});
    return [valueInReply(ask, replyIn(move))];
  }
  const asked = asks.map(
    ([name, ask]): Outcome => ({
      name,
      label: labelOf(name),
      kind: "signed",
      scale: Object.values(ask.choices ?? {}).every((value) => value >= 0 && value <= 1) ? "share" : "points",
      range: ask.choices && [Math.min(...Object.values(ask.choices)), Math.max(...Object.values(ask.choices))],
      meaning: meaningOf(ask),
      compute(input): number | null {
        // A mean over part of a panel would move with who is missing.
        const given = answers(input, name, ask);
        return given.includes(undefined) ? null : mean(given as number[]);
      },
    }),
  );
  const coverages = reads ? coveragesIn(scene) : new Map<string, string>();
  const apart = [...coverages].filter(([, outcome]) => outcome !== COVERAGE);
  return [
    ...asked,
    lostAnswers((input) =>
      asks.flatMap(([name, ask]) => answers(input, name, ask).map((value) => value === undefined)),
    ),
    ...(coverages.size > 0 ? [coverageOutcome(COVERAGE, "Coverage", [...coverages.keys()])] : []),
    ...apart.map(([name, outcome]) => coverageOutcome(outcome, `Coverage of ${name.replaceAll("_", " ")}`, [name])),
  ];
}
