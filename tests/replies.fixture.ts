import { refusalSchema } from "@ceteris/runner";
import { expect } from "vitest";
import { ROUTES } from "../packages/lab/src/api/routes";

const PATTERNS = Object.entries(ROUTES).map(([key, route]) => [
  new RegExp(`^${key.replace(/\{\w+\}/g, "[^/]+")}$`),
  route,
]);

/** Fails unless a JSON reply fits its route's schema, and has no field that the schema leaves out. */
export async function checkReply(request, response) {
  const line = `${request.method} ${new URL(request.url).pathname}`;
  const route = PATTERNS.find(([pattern]) => pattern.test(line))?.[1];
  if (response.ok && route.produces) return;
  const reply = await response.clone().json();
  const { data, error } = (response.ok ? route.reply : refusalSchema).safeParse(reply);
  expect(error?.issues, `the reply to ${line}`).toBeUndefined();
  // Parsing drops the fields that a schema does not name.
  expect(data, `the reply to ${line}`).toMatchObject(reply);
}
