import { listRuns } from "@ceteris/store/tables";
import { decodeText, nameSchema, textSchema } from "@ceteris/study";
import { LOG_BYTES, type LogFile, readLog } from "@ceteris/study/logs";
import { z } from "zod";
import type { Page } from "../api/replies";
import { gamePath, paging, studyPath } from "../api/requests";
import { type Routes, route } from "../api/route";
import { type Paging, pageOf, windowOf } from "../views/paging";
import {
  type Collection,
  collectionNamed,
  collectionOf,
  type LogDetail,
  type LogSummary,
  logDetailOf,
  logsOf,
} from "./collections";
import { type ImportedGame, importGame } from "./import-games";

const importBody = z.strictObject({
  files: z
    .array(z.strictObject({ path: textSchema, base64: z.string().describe("The file's bytes.") }))
    .min(1)
    .describe("One game: its log, or the files of its LLMafia folder."),
  collection: nameSchema.optional().describe("The format's name by default."),
});

export interface ImportsEndpoints {
  "GET /api/imports": { query: Partial<Paging>; reply: Page<Collection> };
  "POST /api/imports": { body: z.input<typeof importBody>; reply: ImportedGame };
  "GET /api/imports/{name}": { reply: Collection };
  "GET /api/imports/{name}/games": { query: Partial<Paging>; reply: Page<LogSummary> };
  "GET /api/imports/{name}/games/{game}": { reply: LogDetail };
}

export const IMPORTS_ROUTES: Routes<ImportsEndpoints> = {
  "GET /api/imports": route({
    summary: "The collections of imported games, newest first.",
    query: paging,
    async handle({ database }, { query }) {
      const { runs, total } = await listRuns(database, { kind: "import" }, windowOf(query));
      return pageOf(await Promise.all(runs.map((run) => collectionOf(database, run))), total, query);
    },
  }),
  "POST /api/imports": route({
    summary: "Imports one game that another program recorded. The format is detected.",
    body: importBody,
    // Base64 takes four bytes for three.
    bodyBytes: 1.5 * LOG_BYTES,
    handle(services, { body }) {
      const files = body.files.map(({ path, base64 }) => ({
        path,
        text: decodeText(Buffer.from(base64, "base64"), path),
      }));
      return importGame(services, readLog(files as [LogFile, ...LogFile[]]), body.collection);
    },
  }),
  "GET /api/imports/{name}": route({
    summary: "A collection of imported games.",
    path: studyPath,
    handle: async ({ database }, { path }) => collectionOf(database, await collectionNamed(database, path.name)),
  }),
  "GET /api/imports/{name}/games": route({
    summary: "A collection's games, with their counts.",
    path: studyPath,
    query: paging,
    handle: async ({ database }, { path, query }) =>
      logsOf(database, await collectionNamed(database, path.name), query),
  }),
  "GET /api/imports/{name}/games/{game}": route({
    summary: "An imported game's transcript.",
    path: gamePath,
    handle: ({ database }, { path }) => logDetailOf(database, path.name, path.game),
  }),
};
