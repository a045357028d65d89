import { followUpEstimateSchema, gamePath, route } from "@ceteris/runner";
import { z } from "zod";
import { traceDetailOf, traceDetailSchema } from "./detail";
import { planTrace, traceRequest } from "./launch";

const tracePath = z.strictObject({
  run: gamePath.shape.name.describe("A run's name or id."),
  game: gamePath.shape.game,
});
const traceQuery = traceRequest.pick({ replay: true });

export const TRACES_ROUTES = {
  "GET /api/traces/{run}/{game}": route({
    summary: "Who moved whose beliefs in one game or replay, from the surveys made so far. It calls no model.",
    path: tracePath,
    query: traceQuery,
    reply: traceDetailSchema,
    handle: (services, { path, query }) => traceDetailOf(services, { ...path, ...query }),
  }),
  "POST /api/traces/{run}/{game}": route({
    summary: "Starts or resumes the surveys that a belief trace still lacks. It makes paid calls.",
    path: tracePath,
    body: traceRequest,
    reply: traceDetailSchema,
    async handle(services, { path, body: { replay, budgetUsd } }) {
      const { launch } = await planTrace(services, { ...path, replay }, budgetUsd);
      await launch();
      return traceDetailOf(services, { ...path, replay });
    },
  }),
  "POST /api/traces/{run}/{game}/estimate": route({
    summary: "What a belief trace's surveys would cost. It calls no model.",
    path: tracePath,
    body: traceRequest,
    reply: followUpEstimateSchema,
    handle: async (services, { path, body: { replay, budgetUsd } }) =>
      (await planTrace(services, { ...path, replay }, budgetUsd)).estimate(),
  }),
};
