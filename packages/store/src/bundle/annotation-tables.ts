import { RUN_ID } from "./run-tables";
import type { BundledTable, Column } from "./table";

const ANNOTATION_ID: Column = ["uuid", "The task, in `annotations`."];

export const ANNOTATIONS: BundledTable = {
  name: "annotations",
  meaning: "A set of texts that people label blind.",
  foundBy: ["id", "annotations"],
  columns: {
    id: ["uuid", "The annotation task's id."],
    run_id: RUN_ID,
    name: ["text", "Its name within that run."],
    kind: ["text", "politeness (rewrites), speech (utterances with no condition) or pairs."],
    source: ["text", "What it was drawn from: rewrites, passages or utterances."],
    seed: ["int", "What fixed the sample."],
    prompt: ["text?", "For pairs, the question."],
    intended: ["text?", "For pairs, the arm whose text the question should pick out."],
    opposite: ["text?", "For pairs, the arm of the other text, or original."],
    created_at: ["time", "When it was drawn."],
  },
};

export const ANNOTATION_ITEMS: BundledTable = {
  name: "annotation_items",
  meaning: "One thing to label, with the condition that raters did not see.",
  foundBy: ["annotation_id", "annotations"],
  order: "number",
  columns: {
    annotation_id: ANNOTATION_ID,
    number: ["int", "The item's number in its task, from 1."],
    game_number: ["int", "The game in which it was said."],
    speaker: ["text", "The speaker's seat."],
    text: ["text", "What was labelled. In a pair, the text that the question should pick out."],
    other: ["text?", "The original of a rewrite, or the other text of a pair."],
    condition: ["text?", "The strategy that was asked for, or the arm that wrote `text`."],
  },
};

export const RATERS: BundledTable = {
  name: "raters",
  meaning: "One person's sheet. No link's token is in a bundle.",
  foundBy: ["id", "raters"],
  columns: {
    id: ["uuid", "The sheet's id."],
    annotation_id: ANNOTATION_ID,
    number: ["int", "Its place among the task's people, from 1."],
    name: ["text", "The name that the researcher gave."],
    adjudicates: ["boolean", "Whether this person settles the others' disagreements."],
    seed: ["text", "What fixed the sheet's order, ids and sides."],
    finished_at: ["time?", "When it was handed in."],
  },
};

export const LABELS: BundledTable = {
  name: "labels",
  meaning: "One person's answer to one question about one item.",
  foundBy: ["rater_id", "raters"],
  order: 'item, question COLLATE "C"',
  columns: {
    rater_id: ["uuid", "The sheet, in `raters`."],
    item: ["int", "The item's number in the task."],
    question: ["text", "strategy, confidence, meaning or choice."],
    answer: ["text", "The label. A choice is intended, opposite or neither, whichever side each text was on."],
  },
};
