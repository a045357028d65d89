import type { CallRecord } from "@ceteris/models";
import { batched } from "../database/batched";
import type { Query } from "../database/connections";
import { chunkCache, type PromptChunk, type StoredPrompt } from "./prompt-chunks";
import { ANSWER_COLUMNS, type AnswerRow, isSameAnswer, toRow } from "./rows";

// Totals grow only by the rows really inserted, so repeating the statement changes nothing.
// Chunks go in sorted, so that two workers' batches don't deadlock on them.
const STORE = `
  WITH new_passages AS (
    INSERT INTO passages (id, text) SELECT id, text FROM json_populate_recordset(NULL::passages, $1::json)
    ORDER BY id COLLATE "C" ON CONFLICT DO NOTHING
  ), new_calls AS (
    INSERT INTO calls (run_id, branch, copy, prompt, ${ANSWER_COLUMNS})
    SELECT run_id, branch, copy, prompt, ${ANSWER_COLUMNS} FROM json_populate_recordset(NULL::calls, $2::json)
    ON CONFLICT DO NOTHING
    RETURNING run_id, invalid, prompt_tokens, cached_tokens, completion_tokens, cost_usd
  ), totals AS (
    UPDATE runs SET calls = runs.calls + added.calls,
      invalid_answers = runs.invalid_answers + added.invalid,
      unpriced_calls = runs.unpriced_calls + added.calls - added.priced,
      prompt_tokens = runs.prompt_tokens + added.prompt,
      cached_tokens = runs.cached_tokens + added.cached,
      completion_tokens = runs.completion_tokens + added.completion,
      cost_usd = runs.cost_usd + added.cost
    FROM (
      SELECT run_id, count(*) AS calls, count(invalid) AS invalid, count(cost_usd) AS priced,
        sum(prompt_tokens) AS prompt, sum(cached_tokens) AS cached, sum(completion_tokens) AS completion,
        coalesce(sum(cost_usd), 0) AS cost
      FROM new_calls GROUP BY run_id
    ) added WHERE runs.id = added.run_id
  ) SELECT count(*)::int AS inserted FROM new_calls`;

const FIND_RIVALS = `
  SELECT index, copy, ${ANSWER_COLUMNS}
  FROM json_to_recordset($1::json) AS place (index int, run_id uuid, branch text, step int, seat text, path text)
  JOIN calls USING (run_id, branch, step, seat, path) ORDER BY copy`;

const COLUMNS = ANSWER_COLUMNS.split(/,\s+/) as (keyof AnswerRow)[];

interface Write {
  key: { run_id: string; branch: string; copy: number };
  answer: AnswerRow;
  prompt: StoredPrompt;
  chunks: PromptChunk[];
  /** The answer that was at this place first, if another was. */
  winner?: AnswerRow;
}

/** A place was taken: by this very write, whose acknowledgement was lost, or by another answer. */
async function settleRaces(query: Query, batch: Write[]): Promise<boolean[]> {
  const places = batch.map(({ key, answer: { step, seat, path } }, index) => ({ index, ...key, step, seat, path }));
  const stored = await query<AnswerRow & { index: number; copy: number }>(FIND_RIVALS, [JSON.stringify(places)]);
  return batch.map((write, index) => {
    const rivals = stored.filter((row) => row.index === index);
    write.winner = rivals[0];
    if (rivals.some((rival) => isSameAnswer(write.answer, rival))) return true;
    write.key.copy = (rivals.at(-1)?.copy ?? -1) + 1;
    return false;
  });
}

/** A third of a call's columns are usually null, and Postgres is spared reading them. */
function rowOf({ key, answer, prompt }: Write): object {
  // Adding keys to a spread object gives it a shape of its own, and takes six times as long.
  const row: Record<string, unknown> = Object.assign({ prompt }, key);
  for (const column of COLUMNS) row[column] = answer[column] ?? undefined;
  return row;
}

/** False if the write has to be made again, as a later copy. */
const store = batched(async (query, batch: Write[]): Promise<boolean[]> => {
  const fresh = new Set(batch.flatMap(({ key, chunks }) => chunks.filter((p) => p.storedFor !== key.run_id)));
  const [result] = await query<{ inserted: number }>(STORE, [
    JSON.stringify([...fresh].map(({ id, text }) => ({ id, text }))),
    JSON.stringify(batch.map(rowOf)),
  ]);
  if (result?.inserted !== batch.length) return settleRaces(query, batch);
  for (const { key, chunks } of batch) for (const chunk of chunks) chunk.storedFor = key.run_id;
  return batch.map(() => true);
});

/** Stores the calls of all branches, in batches. */
export class CallWriter {
  private readonly chunkOf = chunkCache();
  private readonly unsettled = new Set<Promise<AnswerRow>>();

  constructor(private readonly query: Query) {}

  /** Resolves with the answer that holds the place, once this one is stored. From `copy` 1 on, it leaves the place free. */
  write(runId: string, branch: string, record: CallRecord, copy = 0): Promise<AnswerRow> {
    const written = this.keep(runId, branch, record, copy).finally(() => this.unsettled.delete(written));
    this.unsettled.add(written);
    return written;
  }

  async flush(): Promise<void> {
    await Promise.allSettled(this.unsettled);
  }

  private async keep(runId: string, branch: string, record: CallRecord, copy: number): Promise<AnswerRow> {
    const chunks: PromptChunk[] = [];
    const idOf = (part: string): string => {
      const chunk = this.chunkOf(part);
      if (chunk.storedFor !== runId) chunks.push(chunk);
      return chunk.id;
    };
    const prompt = record.messages.map((message) => ({ ...message, parts: message.parts.map(idOf) }));
    const write: Write = { key: { run_id: runId, branch, copy }, answer: toRow(record), prompt, chunks };
    for (let stored = false; !stored; ) stored = await store(this.query, write);
    return write.winner ?? write.answer;
  }
}
