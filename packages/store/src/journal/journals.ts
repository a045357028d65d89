import { type CallRecord, isSimulated, type Journal, type JournaledCall, type Place } from "@ceteris/models";
import { batchedRead } from "../database/batched";
import type { Database } from "../database/open";
import { encodeText } from "./exact-text";
import { loadPrompts, type StoredPrompt } from "./prompt-chunks";
import { ANSWER_COLUMNS, type AnswerRow, fromRow, toRow } from "./rows";
import { CallWriter } from "./writer";

export interface BranchJournal extends Journal {
  /** They count the answers in use, so they don't depend on who raced for a place. */
  totals(): { calls: number; invalidAnswers: number };
  /** Resolves once the answers that were not waited for are stored. */
  stored(): Promise<void>;
}

export interface Journals {
  /**
   * A free simulated answer is the same whenever it is made, so with `runAhead` it is used before it is stored. The
   * caller must then wait for `stored` before it saves what came of the branch.
   */
  open(runId: string, branch: string, options?: { runAhead: boolean }): Promise<BranchJournal>;
  /** The answers in use, by step, seat and path, with their prompts exactly as sent. */
  read(runId: string, branch: string, where?: { step?: number; seat?: string }): Promise<CallRecord[]>;
  /** Resolves once every write so far has been stored or refused. */
  flush(): Promise<void>;
}

const readAnswers = batchedRead<{ run: string; name: string }, AnswerRow>(
  { run: "uuid", name: "text" },
  `SELECT ${ANSWER_COLUMNS} FROM calls WHERE run_id = given.run AND branch = given.name AND copy = 0`,
);

export function createJournals({ query }: Pick<Database, "query">): Journals {
  const writer = new CallWriter(query);

  async function open(runId: string, branch: string, { runAhead = false } = {}): Promise<BranchJournal> {
    const rows = await readAnswers(query, { run: runId, name: branch });
    const calls = new Map(rows.map(fromRow).map((call) => [keyOf(call.place), call]));
    const behind: Promise<unknown>[] = [];
    return {
      find: (place: Place): JournaledCall | undefined => calls.get(keyOf(place)),
      async write(record: CallRecord): Promise<JournaledCall> {
        const written = writer.write(runId, branch, record);
        const isAhead = runAhead && isSimulated(record.model) && !record.costUsd;
        if (isAhead) {
          behind.push(written);
          // `stored` reports it.
          written.catch(() => {});
        }
        const winner = fromRow(isAhead ? toRow(record) : await written);
        calls.set(keyOf(winner.place), winner);
        return winner;
      },
      async setAside(record: CallRecord): Promise<void> {
        await writer.write(runId, branch, record, 1);
      },
      stored: async (): Promise<void> => void (await Promise.all(behind)),
      totals: () => ({
        calls: calls.size,
        invalidAnswers: [...calls.values()].filter((call) => call.invalid !== null).length,
      }),
    };
  }

  async function read(
    runId: string,
    branch: string,
    where: { step?: number; seat?: string } = {},
  ): Promise<CallRecord[]> {
    const rows = await query<AnswerRow & { prompt: StoredPrompt }>(
      `SELECT prompt, ${ANSWER_COLUMNS} FROM calls WHERE run_id = $1 AND branch = $2 AND copy = 0
       AND ($3::int IS NULL OR step = $3) AND ($4::text IS NULL OR seat = $4)
       ORDER BY step, seat COLLATE "C", path COLLATE "C"`,
      [runId, branch, where.step, where.seat && encodeText(where.seat)],
    );
    const rebuild = await loadPrompts(
      query,
      rows.map((row) => row.prompt),
    );
    return rows.map((row) => ({ ...fromRow(row), messages: rebuild(row.prompt) }));
  }

  return { open, read, flush: () => writer.flush() };
}

function keyOf({ step, seat, path }: Place): string {
  return `${step} ${seat.length} ${seat}${path}`;
}
