import {
  checkStudy,
  ITEMS_BYTES,
  parseStudyFile,
  pluginFilesOf,
  studySchema,
  studySpecSchema,
  withEntryNames,
} from "@ceteris/experiment";
import { namePath, route } from "@ceteris/runner";
import { withItems } from "@ceteris/store";
import { customArmSchema } from "@ceteris/wording";
import { z } from "zod";
import { previewStudy } from "./preview";
import { withCollection } from "./recordings";
import * as reply from "./replies";
import * as request from "./requests";
import { deleteSavedArm, listSavedArms, saveArm } from "./saved-arms";
import { catalog } from "./views/catalog";
import { studyEstimate } from "./views/estimate";
import { parsedItemsOf } from "./views/items";

/** What the form needs before a study is launched. */
export const FORM_ROUTES = {
  "GET /api/catalog": route({
    summary: "Games, arms, outcomes, presets and published figures.",
    reply: reply.catalogSchema,
    handle: catalog,
  }),
  "POST /api/drafts/parse": route({
    summary: "Checks a study file.",
    body: request.draftText,
    bodyBytes: request.STUDY_BYTES,
    reply: z.object({ study: request.writtenStudySchema, spec: studySpecSchema }),
    handle(_, { body }) {
      const { study, spec } = parseStudyFile(body.text, "The study file", body.lists);
      return { study: withEntryNames(study), spec: withItems(spec, []) };
    },
  }),
  "POST /api/drafts/items": route({
    summary: "Reads the bytes of a CSV, TSV, JSONL, JSON or Inspect file as a scene's items. Nothing is stored.",
    body: request.itemsFile,
    // Base64 takes four bytes for three.
    bodyBytes: 1.5 * ITEMS_BYTES,
    reply: reply.parsedItemsSchema,
    handle: (_, { body }) => parsedItemsOf(Buffer.from(body.base64, "base64"), body.fileName),
  }),
  "POST /api/drafts/estimate": route({
    summary: "Estimates a study's size, cost, time and download, and gives a scene's first prompts. It calls no model.",
    body: studySchema,
    bodyBytes: request.STUDY_BYTES,
    reply: reply.studyEstimateSchema,
    async handle({ database, env }, { body, signal }) {
      const spec = await withCollection(database, checkStudy(body));
      return studyEstimate.inThread([spec, { ...env }, pluginFilesOf(spec)], signal);
    },
  }),
  "POST /api/drafts/preview": route({
    summary: "Puts a few sample utterances through each arm and the gate. It makes paid calls.",
    body: studySchema,
    bodyBytes: request.STUDY_BYTES,
    reply: reply.previewSchema,
    handle: (services, { body }) => previewStudy(services, checkStudy(body)),
  }),
  "GET /api/arms": route({
    summary: "The saved custom arms.",
    reply: z.array(customArmSchema),
    handle: ({ database }) => listSavedArms(database),
  }),
  "POST /api/arms": route({
    summary: "Saves a custom arm for reuse, in place of any of its name, and lists them all.",
    body: customArmSchema,
    reply: z.array(customArmSchema),
    handle: ({ database }, { body }) => saveArm(database, body).then(() => listSavedArms(database)),
  }),
  "POST /api/arms/{name}/forget": route({
    summary: "Removes a saved arm, and lists the rest. Studies keep their own copies.",
    path: namePath,
    reply: z.array(customArmSchema),
    handle: ({ database }, { path }) => deleteSavedArm(database, path.name).then(() => listSavedArms(database)),
  }),
};
