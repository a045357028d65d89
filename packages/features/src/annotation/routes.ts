import { InputError } from "@ceteris/input";
import { idPath, route } from "@ceteris/runner";
import { z } from "zod";
import { annotationsSchema, annotationTaskSchema, linkSchema, sheetSchema } from "./replies";
import * as request from "./requests";
import { labelsOf } from "./sheet";
import { addFile, addLabels, finishIfWhole, setState, sheetFileOf, sheetOf } from "./sheets";
import { offersOf } from "./sources";
import { raterById, raterByToken } from "./tables/raters";
import { annotatedRun, collectSheet, deleteTask, labelsFileOf, makeTask, newLink, taskById, tasksOf } from "./tasks";

export const ANNOTATION_ROUTES = {
  "GET /api/runs/{run}/annotations": route({
    summary: "A run's annotation tasks, each with its report once everyone has finished.",
    path: request.runPath,
    reply: annotationsSchema,
    async handle({ database, env }, { path }) {
      const run = await annotatedRun(database, path.run);
      return { tasks: await tasksOf(database, run), offers: offersOf(run), guarded: Boolean(env.CETERIS_TOKEN) };
    },
  }),
  "POST /api/runs/{run}/annotations": route({
    summary: "Draws an annotation task, and gives each person's link, once.",
    path: request.runPath,
    body: request.newTaskBody,
    reply: z.object({ task: annotationTaskSchema, links: z.array(linkSchema) }),
    handle: async ({ database }, { path, body }) => makeTask(database, await annotatedRun(database, path.run), body),
  }),
  "GET /api/annotations/{id}/labels.csv": route({
    summary: "Every label beside its item and condition. 409 until all have finished.",
    path: idPath,
    produces: "text/csv",
    reply: z.string(),
    handle: ({ database }, { path }) => labelsFileOf(database, path.id),
  }),
  "POST /api/annotations/{id}/delete": route({
    summary: "Deletes a task with its sheets, links and labels, for good.",
    path: idPath,
    reply: z.object({ goes: z.array(z.string()) }),
    handle: ({ database }, { path }) => deleteTask(database, path.id),
  }),
  "POST /api/raters/{id}/link": route({
    summary: "Makes a new link to a sheet. The old one stops working, and the labels stay.",
    path: idPath,
    reply: linkSchema,
    handle: async ({ database }, { path }) => newLink(database, (await raterById(database, path.id)).id),
  }),
  "POST /api/raters/{id}/state": route({
    summary: "Closes a sheet as it stands, or reopens it.",
    path: idPath,
    body: request.stateBody,
    reply: annotationTaskSchema,
    async handle({ database }, { path, body }) {
      const whose = await raterById(database, path.id);
      await setState(database, whose, body.finished);
      return taskById(database, whose.annotationId);
    },
  }),
  "GET /api/raters/{id}/sheet.csv": route({
    summary: "A person's blind sheet. It holds their answers only once everyone has finished.",
    path: idPath,
    produces: "text/csv",
    reply: z.string(),
    handle: async ({ database }, { path }) => sheetFileOf(database, await raterById(database, path.id)),
  }),
  "POST /api/raters/{id}/sheet.csv": route({
    summary: "Stores a returned sheet, and hands it in if it then has every answer.",
    path: idPath,
    body: request.fileBody,
    bodyBytes: request.SHEET_BYTES,
    reply: annotationTaskSchema,
    handle: (services, { path, body }) => collectSheet(services, path.id, body),
  }),
  // The server's guard lets anyone reach /api/sheet and what is just below it, so each of these must take a token.
  "POST /api/sheet": route({
    summary: "The sheet that a rater's token opens.",
    body: request.tokenBody,
    reply: sheetSchema,
    handle: async ({ database }, { body }) => sheetOf(database, await raterByToken(database, body.token)),
  }),
  "POST /api/sheet/labels": route({
    summary: "Stores a rater's answers.",
    body: request.labelsBody,
    reply: z.object({ saved: z.number() }),
    async handle({ database }, { body }) {
      const whose = await raterByToken(database, body.token);
      return { saved: await addLabels(database, whose, (sheet, questions) => labelsOf(sheet, questions, body.labels)) };
    },
  }),
  "POST /api/sheet/finish": route({
    summary: "Hands in a rater's sheet, which must have every answer.",
    body: request.tokenBody,
    reply: sheetSchema,
    async handle(services, { body }) {
      const { database } = services;
      const whose = await raterByToken(database, body.token);
      const left = await finishIfWhole(services, whose);
      if (left > 0) throw new InputError(`${left === 1 ? "One item lacks" : `${left} items lack`} an answer.`);
      return sheetOf(database, whose);
    },
  }),
  "POST /api/sheet/download": route({
    summary: "A rater's sheet as CSV.",
    body: request.tokenBody,
    reply: z.object({ csv: z.string() }),
    handle: async ({ database }, { body }) => ({
      csv: await sheetFileOf(database, await raterByToken(database, body.token)),
    }),
  }),
  "POST /api/sheet/upload": route({
    summary: "Stores the answers in a rater's CSV, all or none.",
    body: request.uploadBody,
    bodyBytes: request.SHEET_BYTES,
    reply: sheetSchema,
    async handle({ database }, { body }) {
      const whose = await raterByToken(database, body.token);
      await addFile(database, whose, body);
      return sheetOf(database, whose);
    },
  }),
};
