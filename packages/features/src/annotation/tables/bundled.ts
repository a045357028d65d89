import { type BundledTable, type Column, RUN_ID } from "@ceteris/runner";
import { sealLabels, unsealLabel } from "./sealed";

const ANNOTATION_ID: Column = ["uuid", "The task, in `annotations`."];

const ANNOTATIONS: BundledTable = {
  name: "annotations",
  meaning: "A set of texts that people label blind.",
  foundBy: ["run_id", "runs"],
  order: "created_at, id",
  growth: ["annotation tasks", "here.id = given.id"],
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

const ANNOTATION_ITEMS: BundledTable = {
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

const RATERS: BundledTable = {
  name: "raters",
  meaning: "One person's sheet. No link's token is in a bundle.",
  foundBy: ["annotation_id", "annotations"],
  order: "number",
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

const LABELS: BundledTable = {
  name: "labels",
  meaning: "One person's answer to one question about one item.",
  foundBy: ["rater_id", "raters"],
  order: 'item, question COLLATE "C"',
  growth: ["labels", "here.rater_id = given.rater_id AND here.item = given.item AND here.question = given.question"],
  secrets: { seal: sealLabels, unseal: unsealLabel },
  columns: {
    rater_id: ["uuid", "The sheet, in `raters`."],
    item: ["int", "The item's number in the task."],
    question: ["text", "strategy, confidence, meaning or choice."],
    answer: [
      "text",
      "The label. A choice is intended, opposite or neither, whichever side each text was on. Until its task is done it is a code that starts with `sealed:`, which importing turns back into the label.",
    ],
  },
};

export const ANNOTATION_TABLES = [ANNOTATIONS, ANNOTATION_ITEMS, RATERS, LABELS];
