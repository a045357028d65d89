import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Scalar, visit } from "yaml";
import { InputError } from "./errors";
import { fieldKey } from "./fields";
import type { Locate, Path } from "./issues";

const MOST_NESTING = 64;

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

export interface Fields {
  written: unknown;
  locate: Locate;
  /** Whether the value at a path is text with no quotes, which YAML trims. */
  isUnquoted(path: Path): boolean;
}

/** How YAML would change a text with no quotes, against all that its writer meant. `after` is what follows it. */
function misreadingOf({ type, value, tag }: Scalar, after: string): string | undefined {
  if (type !== "PLAIN" || typeof value !== "string") return undefined;
  if (/^“[^“”]*(”|$)$|^‘[^‘]*’$/.test(value))
    return "curly quotes would be part of the text. Use straight ones, in their place or around them.";
  if (tag?.startsWith("!")) return `YAML takes "${tag}" for a tag, and would drop it. Put the text in quotes.`;
  const [, comment] = /^[ \t]+#(.*)/.exec(after) ?? [];
  if (comment === undefined) return undefined;
  // "#1" and a hashtag after words belong to the text, and so does any "#" where the words break off.
  const isCut = /^\d/.test(comment) || (/\s/.test(value) && /^[^\s#]/.test(comment)) || /\s(the|an?|your)$/.test(value);
  return isCut
    ? 'YAML takes "#" for the start of a comment, so the text would end before it. Put the text in quotes.'
    : undefined;
}

/** Reads a set of fields written as YAML or JSON. `expected` is said of a file that holds anything else. */
export function parseFields(text: string, fileName: string, expected: string): Fields {
  const tooDeep = new InputError(`${fileName}: it nests more than ${MOST_NESTING} levels deep.`);
  const lineCounter = new LineCounter();
  const source = plainSpacing(text);
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: "silent" });
  const lineAt = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}`;
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep;
  const [error] = document.errors;
  const format = /\.json$/i.test(fileName) ? "JSON" : "YAML";
  if (error) throw new InputError(`${lineAt(error.pos[0])}: this is not valid ${format}. ${error.message}.`);
  if (!isMap(document.contents)) throw new InputError(`${fileName}: ${expected}`);

  visit(document, {
    Scalar(_, scalar): void {
      const [start = 0, end = 0, next = 0] = scalar.range ?? [];
      const misreading = misreadingOf(scalar, source.slice(end, next));
      if (misreading) throw new InputError(`${lineAt(start)}: ${misreading}`);
    },
  });

  let written: unknown;
  try {
    written = document.toJS();
  } catch (cause) {
    throw new InputError(`${fileName}: this is not valid YAML. ${(cause as Error).message}.`);
  }
  if (nestsDeeperThan(written, MOST_NESTING)) throw tooDeep;

  /** The value at a path, and the nearest thing on the way to it that has a place in the file. */
  function follow(path: Path): { node: unknown; place: unknown } {
    let [place, node]: unknown[] = [null, document.contents];
    for (const step of path) {
      const pairs = isMap(node) ? node.items : [];
      const pair =
        pairs.find(({ key }) => String(key) === step) ??
        pairs.find(({ key }) => fieldKey(String(key)) === fieldKey(String(step)));
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      place = pair?.key ?? node ?? place;
    }
    return { node, place };
  }

  return {
    written,
    locate(path): string {
      const { place } = follow(path);
      return isNode(place) && place.range ? lineAt(place.range[0]) : fileName;
    },
    isUnquoted(path): boolean {
      const { node } = follow(path);
      const value = isAlias(node) ? node.resolve(document) : node;
      return isScalar(value) && value.type === "PLAIN";
    },
  };
}
