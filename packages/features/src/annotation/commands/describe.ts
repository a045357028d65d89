import { describePair, describeShare, type Matches } from "@ceteris/features/validation";
import { columns, paragraphs } from "@ceteris/terminal";
import type { AnnotationTask, Link } from "../replies";
import type { QuestionReport } from "../report";

function tally(counts: Record<string, number>): string {
  const each = Object.entries(counts).map(([label, count]) => `${label} ${count}`);
  return each.join(", ") || "none";
}

function describeQuestion({ question, pairs, consensus, unsettled, matches, byCondition }: QuestionReport): string {
  const row = (name: string, found: Matches): string[] => [
    name,
    ...[found.bothMatched, found.consensus].map(describeShare),
  ];
  const rows = matches && [
    ["", "every rater matched", "the consensus matched"],
    ...byCondition.map((each) => row(each.condition, each)),
    row("all", matches),
  ];
  return [
    `Question: ${question}`,
    ...pairs.map(describePair),
    `Consensus: ${tally(consensus)}${unsettled > 0 ? `; ${unsettled} unsettled, and left out of its matches` : ""}`,
    ...(rows ? [columns(rows, 1)] : []),
  ].join("\n");
}

export function describeProgress(task: AnnotationTask): string {
  const { name, kind, source, items, stage, simulated, prompt, intended, opposite, people } = task;
  const rows = people.map((person) => [
    `  ${person.name}`,
    person.adjudicates ? "adjudicator" : "rater",
    person.state,
    person.state === "waiting" ? "" : `${person.labelled} of ${person.items}`,
  ]);
  return [
    `${name} (${stage}${simulated ? ", simulated texts" : ""}): ${items} ${kind === "pairs" ? "pairs of " : ""}${source}`,
    ...(prompt ? [`${prompt} The intended answer is ${intended}, and the opposite one ${opposite}.`] : []),
    columns(rows, 3),
  ].join("\n");
}

export function describeTask(task: AnnotationTask): string {
  if (!task.report) return `${describeProgress(task)}\nThe report is hidden until everyone has finished.`;
  const confidence = task.report.confidence.map(({ rater, counts }) => `Confidence of ${rater}: ${tally(counts)}`);
  return paragraphs(describeProgress(task), ...task.report.questions.map(describeQuestion), confidence.join("\n"));
}

export function describeLinks({ people }: AnnotationTask, links: readonly Link[], guarded: boolean): string {
  const rows = links.map(({ rater, path }) => [`  ${people.find(({ id }) => id === rater)?.name}`, path]);
  const open =
    "CETERIS_TOKEN is not set here. A server without it shows everything, conditions too, to whoever can reach it.";
  return [
    'Put the address of "ceteris serve" before each link. They are shown only once.',
    columns(rows, 2),
    ...(guarded ? [] : [open]),
  ].join("\n");
}
