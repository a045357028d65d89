import { randomUUID } from "node:crypto";
import { NotFoundError } from "@ceteris/input";
import { type Database, type Query, storableJson, writeGuarded } from "@ceteris/store";
import { z } from "zod";
import type { NumberedItem } from "../items";
import { type Answers, annotationKindSchema, type Question, questionsOf } from "../questions";
import type { Label } from "../sheet";

export interface Rater {
  id: string;
  name: string;
  adjudicates: boolean;
  /** Fixes the order, ids and sides of this sheet. No rater may learn it. */
  seed: string;
  finished: boolean;
  linked: boolean;
  /** By item number. */
  answers: Map<number, Answers>;
}

export const taskSettingsSchema = z.object({
  runId: z.string(),
  name: z.string(),
  kind: annotationKindSchema,
  source: z.enum(["rewrites", "passages", "utterances"]),
  seed: z.number(),
  /** For pairs: the question, the condition that it should pick out, and the one beside it. */
  prompt: z.string().nullable(),
  intended: z.string().nullable(),
  opposite: z.string().nullable(),
});
export type Settings = z.output<typeof taskSettingsSchema>;

export interface Annotation extends Settings {
  id: string;
  questions: Question[];
  items: NumberedItem[];
  raters: Rater[];
  adjudicator: Rater;
}

/** Gives the task's id, or nothing if the run has a task of that name. */
export async function createAnnotation(
  { query }: Database,
  { runId, name, kind, source, seed, prompt, intended, opposite }: Settings,
  items: readonly NumberedItem[],
  people: { raters: readonly string[]; adjudicator: string },
): Promise<string | undefined> {
  const id = randomUUID();
  const created = await writeGuarded(
    query,
    `INSERT INTO annotations (id, run_id, name, kind, source, seed, prompt, intended, opposite)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
    [id, runId, name, kind, source, seed, prompt, intended, opposite],
    {
      annotation_items: items.map(({ number, game, speaker, text, other, condition }) => ({
        ...{ annotation_id: id, number, game_number: game },
        ...{ speaker, text, other, condition },
      })),
      raters: [...people.raters, people.adjudicator].map((person, index) => ({
        ...{ id: randomUUID(), annotation_id: id, number: index + 1, name: person },
        ...{ adjudicates: index === people.raters.length, seed: randomUUID() },
      })),
    },
  );
  return created ? id : undefined;
}

/** Oldest first. */
export function listAnnotations({ query }: Database, runId: string): Promise<{ id: string; name: string }[]> {
  return query("SELECT id, name FROM annotations WHERE run_id = $1 ORDER BY created_at, name", [runId]);
}

export async function loadAnnotation(query: Query, id: string): Promise<Annotation> {
  type Person = Omit<Rater, "answers"> & { labels: Label[] };
  const [found] = await query<Settings & { id: string; items: NumberedItem[]; people: Person[] }>(
    `SELECT id, run_id AS "runId", name, kind, source, seed, prompt, intended, opposite,
       (SELECT json_agg(i ORDER BY number) FROM (SELECT number, game_number AS game, speaker, text, other, condition
         FROM annotation_items WHERE annotation_id = $1) i) AS items,
       (SELECT json_agg(p ORDER BY number) FROM (SELECT id, number, name, adjudicates, seed, finished_at IS NOT NULL AS finished,
         EXISTS (SELECT FROM rater_tokens WHERE rater_id = r.id) AS linked,
         (SELECT coalesce(json_agg(l), '[]') FROM (SELECT item, question, answer FROM labels WHERE rater_id = r.id) l) AS labels
         FROM raters r WHERE annotation_id = $1) p) AS people
     FROM annotations WHERE id = $1`,
    [id],
  );
  if (!found) throw new NotFoundError(`There is no annotation task ${id}.`);
  const { people, ...task } = found;
  const all = people.map(({ labels, ...person }): Rater => {
    const answers = new Map<number, Answers>();
    for (const { item, question, answer } of labels) answers.set(item, { ...answers.get(item), [question]: answer });
    return { ...person, answers };
  });
  return {
    ...task,
    questions: questionsOf(task),
    raters: all.filter(({ adjudicates }) => !adjudicates),
    adjudicator: all.find(({ adjudicates }) => adjudicates) as Rater,
  };
}

/** Changes to one task take turns, so that no label can arrive after its sheet was handed in. */
export function changeAnnotation<T>(
  { transaction }: Database,
  id: string,
  change: (task: Annotation, query: Query) => Promise<T>,
): Promise<T> {
  return transaction(async (query) => {
    await query("SELECT FROM annotations WHERE id = $1 FOR UPDATE", [id]);
    return change(await loadAnnotation(query, id), query);
  });
}

/** Of two answers to one question, the later stands. */
export async function saveLabels(query: Query, raterId: string, labels: readonly Label[]): Promise<void> {
  const latest = new Map(labels.map((label) => [`${label.item} ${label.question}`, label]));
  await query(
    `INSERT INTO labels (rater_id, item, question, answer)
     SELECT $1, item, question, answer FROM json_populate_recordset(NULL::labels, $2::json)
     ON CONFLICT (rater_id, item, question) DO UPDATE SET answer = excluded.answer`,
    [raterId, storableJson([...latest.values()])],
  );
}

export async function setFinished(query: Query, raterId: string, finished: boolean): Promise<void> {
  const sql = "UPDATE raters SET finished_at = CASE WHEN $2 THEN coalesce(finished_at, now()) END WHERE id = $1";
  await query(sql, [raterId, finished]);
}
