import { transcriptSchema } from "@ceteris/engine";
import { IMPORT_PREFIX } from "@ceteris/experiment";
import { NotFoundError, quote } from "@ceteris/input";
import { ownName, type Page, type Paging, pageOf, type RunKind, runOfKind, windowOf } from "@ceteris/runner";
import { type Database, loadGame, type Run, type RunSpec } from "@ceteris/store";
import { z } from "zod";
import { knowledgeIn } from "./knowledge";
import { logCountsSchema } from "./logs/read-logs";
import { type CollectedGame, collectedGames, collectionTotals, collectionTotalsSchema, originSchema } from "./tables";

export const collectionSchema = collectionTotalsSchema
  .extend({ id: z.string().describe("Its run's."), name: z.string(), games: z.number(), createdAt: z.string() })
  .meta({ id: "Collection" });
export type Collection = z.output<typeof collectionSchema>;

export const logSummarySchema = logCountsSchema.extend({
  ...originSchema.pick({ file: true, format: true, notes: true }).shape,
  game: z.number(),
});
export type LogSummary = z.output<typeof logSummarySchema>;

export const logDetailSchema = logSummarySchema.extend({
  ...originSchema.pick({ playedBy: true }).shape,
  rules: z.string().describe("Which game was played, such as `avalon`."),
  transcript: transcriptSchema,
  knowledge: transcriptSchema.shape.events.describe("What roles are shown by the usual rules, which no log records."),
});
export type LogDetail = z.output<typeof logDetailSchema>;

/** The colon keeps a collection's name apart from any study's. */
export function runNameOf(collection: string): string {
  return `${IMPORT_PREFIX}${collection}`;
}

export type CollectionSpec = RunSpec & { games: number };

/** A collection has no jobs: its games were played elsewhere. */
export const COLLECTION: RunKind<CollectionSpec> = {
  name: "import",
  noun: "collection",
  page: ({ name }) => `/imports/${ownName(name)}`,
};

export function collectionNamed(database: Database, name: string): Promise<Run<CollectionSpec>> {
  return runOfKind(database, { kind: COLLECTION.name, name: runNameOf(name) }, `collection named ${quote(name)}`);
}

export async function collectionOf(database: Database, run: Run<CollectionSpec>): Promise<Collection> {
  return {
    id: run.id,
    name: ownName(run.name),
    games: run.spec.games,
    createdAt: run.createdAt.toISOString(),
    ...(await collectionTotals(database, run.id)),
  };
}

function summaryOf({ number, file, format, counts, notes }: CollectedGame): LogSummary {
  return { game: number, file, format, ...counts, notes };
}

export async function logsOf(database: Database, run: Run<CollectionSpec>, paging: Paging): Promise<Page<LogSummary>> {
  const { skip, take } = windowOf(paging);
  return pageOf((await collectedGames(database, run.id, skip + 1, take)).map(summaryOf), run.spec.games, paging);
}

export async function logDetailOf(database: Database, name: string, number: number): Promise<LogDetail> {
  const [found] = await collectedGames(database, (await collectionNamed(database, name)).id, number, 1);
  if (!found) throw new NotFoundError(`${quote(name)} has no game ${number}.`);
  const transcript = await loadGame(database, found.gameId);
  const knowledge = knowledgeIn(found.game, transcript);
  return { ...summaryOf(found), rules: found.game, playedBy: found.playedBy, transcript, knowledge };
}
