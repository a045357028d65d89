import { decodeText } from "@ceteris/input";
import { gamePath, namePath, pageOfRuns, pageSchema, paging, route, routesBelow } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import { nameSchema, textSchema } from "@ceteris/wording";
import { z } from "zod";
import {
  type CollectionSpec,
  collectionNamed,
  collectionOf,
  collectionSchema,
  logDetailOf,
  logDetailSchema,
  logSummarySchema,
  logsOf,
} from "./collections";
import { importedGameSchema, importGame } from "./import-games";
import { LOG_BYTES, readLog } from "./logs/read-logs";
import type { LogFile } from "./logs/source";

const importBody = z.strictObject({
  files: z
    .array(z.strictObject({ path: textSchema, base64: z.string().describe("The file's bytes.") }))
    .min(1)
    .describe("One game: its log, or the files of its LLMafia folder."),
  collection: nameSchema.optional().describe("The format's name by default."),
});

const ofCollection = routesBelow(namePath, (database, { name }) => collectionNamed(database, name));

export const IMPORTS_ROUTES = {
  "GET /api/imports": route({
    summary: "The collections of imported games, newest first.",
    query: paging,
    reply: pageSchema(collectionSchema),
    handle: ({ database }, { query }) =>
      pageOfRuns(database, { kind: "import" }, query, (run: Run<CollectionSpec>) => collectionOf(database, run)),
  }),
  "POST /api/imports": route({
    summary: "Imports one game that another program recorded. The format is detected.",
    body: importBody,
    // Base64 takes four bytes for three.
    bodyBytes: 1.5 * LOG_BYTES,
    reply: importedGameSchema,
    handle(services, { body }) {
      const files = body.files.map(({ path, base64 }) => ({
        path,
        text: decodeText(Buffer.from(base64, "base64"), path),
      }));
      return importGame(services, readLog(files as [LogFile, ...LogFile[]]), body.collection);
    },
  }),
  "GET /api/imports/{name}": ofCollection({
    summary: "A collection of imported games.",
    reply: collectionSchema,
    handle: ({ database }, run) => collectionOf(database, run),
  }),
  "GET /api/imports/{name}/games": ofCollection({
    summary: "A collection's games, with their counts.",
    query: paging,
    reply: pageSchema(logSummarySchema),
    handle: ({ database }, run, { query }) => logsOf(database, run, query),
  }),
  "GET /api/imports/{name}/games/{game}": route({
    summary: "An imported game's transcript.",
    path: gamePath,
    reply: logDetailSchema,
    handle: ({ database }, { path }) => logDetailOf(database, path.name, path.game),
  }),
};
