import { InputError } from "@ceteris/models";
import { labelsOf } from "@ceteris/study/annotation";
import type { z } from "zod";
import { idPath } from "../api/requests";
import { type Routes, route } from "../api/route";
import type { Annotations, AnnotationTask, Link, Sheet } from "./replies";
import * as request from "./requests";
import { addFile, addLabels, byId, byToken, finishIfWhole, setState, sheetFileOf, sheetOf } from "./sheets";
import { offersOf } from "./sources";
import { annotatedRun, collectSheet, labelsFileOf, makeTask, newLink, taskById, tasksOf } from "./tasks";

type Body<Name extends keyof typeof request> = z.input<(typeof request)[Name]>;

export interface AnnotationEndpoints {
  "GET /api/runs/{run}/annotations": { reply: Annotations };
  "POST /api/runs/{run}/annotations": { body: Body<"newTaskBody">; reply: { task: AnnotationTask; links: Link[] } };
  "GET /api/annotations/{id}/labels.csv": { reply: string };
  "POST /api/raters/{id}/link": { reply: Link };
  "POST /api/raters/{id}/state": { body: Body<"stateBody">; reply: AnnotationTask };
  "GET /api/raters/{id}/sheet.csv": { reply: string };
  "POST /api/raters/{id}/sheet.csv": { body: Body<"fileBody">; reply: AnnotationTask };
  // The server's guard lets anyone reach /api/sheet and what is just below it, so each of these must take a token.
  "POST /api/sheet": { body: Body<"tokenBody">; reply: Sheet };
  "POST /api/sheet/labels": { body: Body<"labelsBody">; reply: { saved: number } };
  "POST /api/sheet/finish": { body: Body<"tokenBody">; reply: Sheet };
  "POST /api/sheet/download": { body: Body<"tokenBody">; reply: { csv: string } };
  "POST /api/sheet/upload": { body: Body<"uploadBody">; reply: Sheet };
}

export const ANNOTATION_ROUTES: Routes<AnnotationEndpoints> = {
  "GET /api/runs/{run}/annotations": route({
    summary: "A run's annotation tasks, each with its report once everyone has finished.",
    path: request.runPath,
    async handle({ database, env }, { path }) {
      const run = await annotatedRun(database, path.run);
      return { tasks: await tasksOf(database, run), offers: offersOf(run), guarded: Boolean(env.CETERIS_TOKEN) };
    },
  }),
  "POST /api/runs/{run}/annotations": route({
    summary: "Draws an annotation task, and gives each person's link, once.",
    path: request.runPath,
    body: request.newTaskBody,
    handle: async ({ database }, { path, body }) => makeTask(database, await annotatedRun(database, path.run), body),
  }),
  "GET /api/annotations/{id}/labels.csv": route({
    summary: "Every label beside its item and condition. 409 until all have finished.",
    path: idPath,
    produces: "text/csv",
    handle: ({ database }, { path }) => labelsFileOf(database, path.id),
  }),
  "POST /api/raters/{id}/link": route({
    summary: "Makes a new link to a sheet. The old one stops working, and the labels stay.",
    path: idPath,
    handle: async ({ database }, { path }) => newLink(database, (await byId(database, path.id)).id),
  }),
  "POST /api/raters/{id}/state": route({
    summary: "Closes a sheet as it stands, or reopens it.",
    path: idPath,
    body: request.stateBody,
    async handle({ database }, { path, body }) {
      const whose = await byId(database, path.id);
      await setState(database, whose, body.finished);
      return taskById(database, whose.annotationId);
    },
  }),
  "GET /api/raters/{id}/sheet.csv": route({
    summary: "A person's blind sheet, with their answers so far.",
    path: idPath,
    produces: "text/csv",
    handle: async ({ database }, { path }) => sheetFileOf(database, await byId(database, path.id)),
  }),
  "POST /api/raters/{id}/sheet.csv": route({
    summary: "Stores a returned sheet, and hands it in if it then has every answer.",
    path: idPath,
    body: request.fileBody,
    bodyBytes: request.SHEET_BYTES,
    handle: (services, { path, body }) => collectSheet(services, path.id, body),
  }),
  "POST /api/sheet": route({
    summary: "The sheet that a rater's token opens.",
    body: request.tokenBody,
    handle: async ({ database }, { body }) => sheetOf(database, await byToken(database, body.token)),
  }),
  "POST /api/sheet/labels": route({
    summary: "Stores a rater's answers.",
    body: request.labelsBody,
    async handle({ database }, { body }) {
      const whose = await byToken(database, body.token);
      return { saved: await addLabels(database, whose, (sheet, questions) => labelsOf(sheet, questions, body.labels)) };
    },
  }),
  "POST /api/sheet/finish": route({
    summary: "Hands in a rater's sheet, which must have every answer.",
    body: request.tokenBody,
    async handle(services, { body }) {
      const { database } = services;
      const whose = await byToken(database, body.token);
      const left = await finishIfWhole(services, whose);
      if (left > 0) throw new InputError(`${left === 1 ? "One item lacks" : `${left} items lack`} an answer.`);
      return sheetOf(database, whose);
    },
  }),
  "POST /api/sheet/download": route({
    summary: "A rater's sheet as CSV.",
    body: request.tokenBody,
    handle: async ({ database }, { body }) => ({
      csv: await sheetFileOf(database, await byToken(database, body.token)),
    }),
  }),
  "POST /api/sheet/upload": route({
    summary: "Stores the answers in a rater's CSV, all or none.",
    body: request.uploadBody,
    bodyBytes: request.SHEET_BYTES,
    async handle({ database }, { body }) {
      const whose = await byToken(database, body.token);
      await addFile(database, whose, body);
      return sheetOf(database, whose);
    },
  }),
};
