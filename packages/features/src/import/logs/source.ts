import { InputError, LINE_END, type Locate } from "@ceteris/input";
import { findNodeAtLocation, type JSONPath, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Fault } from "./recorder";

export interface LogFile {
  path: string;
  text: string;
}

export interface Line {
  text: string;
  fault: Fault;
}

export interface JsonFile {
  value: unknown;
  locate: Locate;
}

export function faultAt(place: string): Fault {
  return (cause) => {
    throw new InputError(`${place}: ${cause}`);
  };
}

/** The lines that aren't blank. */
export function linesOf({ path, text }: LogFile): Line[] {
  return text
    .split(LINE_END)
    .map((line, index) => ({ text: line.trim(), fault: faultAt(`${path}, line ${index + 1}`) }))
    .filter((line) => line.text !== "");
}

/** The column too, since a whole episode can be one line. */
function placeOf({ path, text }: LogFile, offset: number): string {
  const lines = text.slice(0, offset).split(LINE_END);
  return `${path}, line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
}

/** Only a file at fault is parsed this slower way, which keeps places. */
function treeOf(text: string, errors?: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { disallowComments: true });
  } catch (error) {
    // Nested too deeply for its parser.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function parseJson(file: LogFile): JsonFile {
  const locate: Locate = (path) => {
    const tree = treeOf(file.text);
    // A field that is missing has no place, so the nearest one around it stands in.
    const around = path.map((_, cut) => tree && findNodeAtLocation(tree, path.slice(0, path.length - cut) as JSONPath));
    return placeOf(file, (around.find(Boolean) ?? tree)?.offset ?? 0);
  };
  try {
    return { value: JSON.parse(file.text), locate };
  } catch {
    const errors: ParseError[] = [];
    treeOf(file.text, errors);
    const end = file.text.trimEnd().length;
    const { offset = 0, length = 0 } = errors[0] ?? {};
    const cutShort = offset + length >= end && errors.some((error) => error.offset >= end);
    const cause = cutShort
      ? "the file ends before its JSON does, so it was cut short."
      : `this is not valid JSON, at ${JSON.stringify(file.text.slice(offset, offset + 20))}.`;
    return faultAt(placeOf(file, Math.min(offset, end)))(cause);
  }
}
