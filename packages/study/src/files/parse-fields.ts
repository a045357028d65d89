import { InputError } from "@ceteris/models";
import { isMap, isNode, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { Locate } from "../issues";
import { LIMITS } from "../spec";
import { fieldKey } from "./fields";

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}

/** YAML knows neither a lone carriage return nor the fixed spaces that come with text pasted from a page. */
function plainSpacing(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \u00a0-]*(?:\w+\u00a0?:\u00a0?)?/gm, (start) => start.replaceAll("\u00a0", " "));
}

/** Reads a set of fields written as YAML or JSON. `expected` is said of a file that holds anything else. */
export function parseFields(text: string, fileName: string, expected: string): { written: unknown; locate: Locate } {
  const tooDeep = new InputError(`${fileName}: it nests more than ${LIMITS.nesting} levels deep.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(plainSpacing(text), { lineCounter, prettyErrors: false, logLevel: "silent" });
  const lineAt = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}`;
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep;
  const [error] = document.errors;
  const format = /\.json$/i.test(fileName) ? "JSON" : "YAML";
  if (error) throw new InputError(`${lineAt(error.pos[0])}: this is not valid ${format}. ${error.message}.`);
  if (!isMap(document.contents)) throw new InputError(`${fileName}: ${expected}`);

  visit(document, {
    Scalar(_, { type, value, range }): void {
      if (type !== "PLAIN" || !/^“[^“”]*(”|$)$|^‘[^‘]*’$/.test(String(value))) return;
      throw new InputError(
        `${lineAt(range?.[0] ?? 0)}: curly quotes would be part of the text. Use straight ones, in their place or around them.`,
      );
    },
  });

  let written: unknown;
  try {
    written = document.toJS();
  } catch (cause) {
    throw new InputError(`${fileName}: this is not valid YAML. ${(cause as Error).message}.`);
  }
  if (nestsDeeperThan(written, LIMITS.nesting)) throw tooDeep;

  const locate: Locate = (path) => {
    let [place, node]: unknown[] = [null, document.contents];
    for (const step of path) {
      const pairs = isMap(node) ? node.items : [];
      const pair =
        pairs.find(({ key }) => String(key) === step) ??
        pairs.find(({ key }) => fieldKey(String(key)) === fieldKey(String(step)));
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      place = pair?.key ?? node ?? place;
    }
    return isNode(place) && place.range ? lineAt(place.range[0]) : fileName;
  };
  return { written, locate };
}
