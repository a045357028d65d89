import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { type FieldFault, InputError } from "./errors";

export type Path = readonly PropertyKey[];

/** Says where in its source a field is, such as `pilot.yaml, line 4`. */
export type Locate = (path: Path) => string;

/** For input that comes from no file. */
export const nowhere: Locate = () => "";

export function suggest(name: string, known: readonly string[]): string {
  const near = known.length > 0 ? closest(name.toLowerCase(), known) : "";
  const isNear = near !== "" && distance(name.toLowerCase(), near.toLowerCase()) <= Math.max(2, name.length / 3);
  return isNear ? `Did you mean "${near}"?` : `The choices are: ${known.join(", ")}.`;
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

/**
 * `cause` names any other setting in backticks, which a page shows by its label. `asWritten` is advice on how to write
 * it in a file or a command, which a page leaves out.
 */
export function refuse(locate: Locate, path: Path, cause: string, asWritten?: string): never {
  const source = locate(path);
  const message = [source, z.core.toDotPath(path), asWritten ? `${cause} ${asWritten}` : cause].filter(Boolean);
  // What is wrong in a file is in no field of a form.
  const field = source || path.length === 0 ? undefined : { path: path as FieldFault["path"], problem: cause };
  throw new InputError(message.join(": "), field);
}

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a set of fields",
  record: "a set of fields",
};

/** Zod's own words for the commonest faults are a programmer's. */
function plainly(issue: z.core.$ZodRawIssue): string | undefined {
  const size = (bound: number | bigint, origin: string): string =>
    ({ array: `have ${bound} item${bound === 1 ? "" : "s"}`, string: `have ${bound} characters` })[origin] ??
    `be ${bound}`;
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is required" : `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "too_small":
      return issue.inclusive === false
        ? `must be above ${issue.minimum}`
        : `must ${size(issue.minimum, issue.origin)} or more`;
    case "too_big":
      return `must ${size(issue.maximum, issue.origin)} at most`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return `is not a setting. ${suggest(issue.keys[0] ?? "", known)}`;
    }
    default:
      return undefined;
  }
}

/** A misspelled key comes first, since it is the cause of the field that is then missing. */
function mainIssue(issues: readonly z.core.$ZodIssue[], above: Path): { path: Path; message: string } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  const path = [...above, ...issue.path];
  if (issue.code === "unrecognized_keys") return { path: [...path, issue.keys[0] as string], message: issue.message };
  if (issue.code !== "invalid_union") return { path, message: issue.message };
  const fitting = issue.errors.find(([first]) => first && (first.code !== "invalid_type" || first.path.length > 0));
  return fitting
    ? mainIssue(fitting, path)
    : { path, message: [...new Set(issue.errors.map(([first]) => first?.message))].join(", or ") };
}

/** Parses outside input, or throws one message that names the place and the cause. */
export function parseInput<T>(schema: z.ZodType<T>, value: unknown, locate: Locate = nowhere, above: Path = []): T {
  const parsed = schema.safeParse(value, { error: plainly });
  if (parsed.success) return parsed.data;
  const { path, message } = mainIssue(parsed.error.issues, above);
  return refuse(locate, path, /[.?]$/.test(message) ? message : `${message}.`);
}
