import { hash } from "node:crypto";

/** The id of something within a run, from its name there, so that a job which runs twice makes the same ids. */
export function idWithin(runId: string, name: string): string {
  return hash("sha256", `${runId}/${name}`).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}
