import { counted, type Nouns, type PlannedCall } from "@ceteris/experiment";
import { count, dollars, duration } from "@ceteris/terminal";
import type { StudyEstimate } from "../replies";

export function describeEstimate(estimate: StudyEstimate, { item }: Nouns): string {
  const { games, units, replays, calls, promptTokens, completionTokens, costUsd, unpricedModels, seconds } = estimate;
  return [
    ...estimate.prompts.map((each) => `${describePrompts(each, estimate.prompts.length > 1)}\n`),
    `About ${count(units)} units, ${count(replays)} replays and ${count(calls)} model calls, from ${counted(games, item)}.`,
    `Tokens: about ${count(promptTokens)} in and ${count(completionTokens)} out.`,
    costUsd
      ? `Cost: ${dollars(costUsd.low)} to ${dollars(costUsd.high)}.`
      : `Cost: unknown. Give a price for ${unpricedModels.join(", ")} under "prices".`,
    `Time: about ${duration(seconds)}.`,
    "",
    ...new Set([...estimate.notes, ...estimate.assumptions]),
  ].join("\n");
}

/** Every line is indented, so that none of the researcher's text can pass for ours. */
function describeMessage({ role, content }: PlannedCall["messages"][number]): string {
  return `  [${role}]\n${(content ?? "(no text)").replace(/^/gm, "    ")}`;
}

/** `control` is the same call in the control. The opening messages that it shares are not shown twice. */
function describeCall(
  { speaker, outcome, model, isRead, messages, tools }: PlannedCall,
  control?: PlannedCall,
): string {
  const differs = messages.findIndex(({ content }, index) => content !== control?.messages[index]?.content);
  const shared = differs < 0 ? messages.length : differs;
  const purpose = outcome === null ? "speaks" : `is asked for ${outcome}`;
  return [
    `${speaker} ${purpose} (${model}, ${isRead ? "read from log-probabilities" : "sampled"}${tools > 0 ? `, ${counted(tools, "tool")}` : ""})`,
    ...(shared > 0 ? [`  (${differs < 0 ? "all" : `up to message ${shared},`} as in the control)`] : []),
    ...messages.slice(shared).map(describeMessage),
  ].join("\n");
}

/** `isUnsettled` is whether the launch may yet choose the other method. */
function describePrompts(
  { method, number, levels = {}, arms }: StudyEstimate["prompts"][number],
  isUnsettled: boolean,
): string {
  const controls = arms[0]?.calls ?? [];
  const inControl = (call: PlannedCall): PlannedCall | undefined =>
    controls.find((each) => each !== call && each.speaker === call.speaker && each.outcome === call.outcome);
  const at = Object.entries(levels).map(([factor, level]) => `, at ${factor} = ${level}`);
  return [
    `The prompts of item ${number}${at.join("")}${isUnsettled ? `, if the models give ${method === "sample" ? "no " : ""}log-probabilities` : ""}. Words that a model has yet to write are simulated.`,
    ...arms.flatMap(({ arm, calls }, index) => [
      `== ${arm} ==`,
      ...calls.map((call) => describeCall(call, index > 0 ? inControl(call) : undefined)),
    ]),
  ].join("\n\n");
}
