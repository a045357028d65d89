// A bundle made before a task is done would show the adjudicator what the raters chose. A seal keeps a label from
// being read in passing, and is no cipher: a restore opens it by trying each answer.
import { hash } from "node:crypto";
import type { Row } from "@ceteris/runner";
import type { Database } from "@ceteris/store";
import { annotationKindSchema, questionsOf } from "../questions";
import { storedAnswers } from "../sheet";
import { isDone } from "../sheets";
import { loadAnnotation } from "./annotations";
import { raterById } from "./raters";

const SEALED = "sealed:";
const ANSWERS = annotationKindSchema.options.flatMap((kind) =>
  questionsOf({ kind, prompt: null }).flatMap(storedAnswers),
);

/** Equal answers get different seals. */
function sealOf({ rater_id, item, question }: Row, answer: unknown): string {
  return SEALED + hash("sha256", JSON.stringify([rater_id, item, question, answer])).slice(0, 16);
}

export async function sealLabels(database: Database, rows: Row[]): Promise<Row[]> {
  const hidden = new Set<unknown>();
  for (const id of new Set(rows.map(({ rater_id }) => rater_id as string))) {
    const { annotationId } = await raterById(database, id);
    if (!isDone(await loadAnnotation(database.query, annotationId))) hidden.add(id);
  }
  return rows.map((row) => (hidden.has(row.rater_id) ? { ...row, answer: sealOf(row, row.answer) } : row));
}

export function unsealLabel(row: Row): Row {
  const answer = String(row.answer).startsWith(SEALED) && ANSWERS.find((each) => sealOf(row, each) === row.answer);
  return answer ? { ...row, answer } : row;
}
