import { InputError } from "@ceteris/models";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { checkStudy } from "./check";
import { readText } from "./files/read-text";
import type { Locate } from "./issues";
import { LIMITS, type StudyInput, type StudySpec } from "./spec";

export interface StudyFile {
  /** As written. */
  study: StudyInput;
  spec: StudySpec;
  locate: Locate;
}

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}

/** Reads a study written as YAML or JSON. */
export function parseStudyFile(text: string, fileName: string): StudyFile {
  const tooDeep = new InputError(`${fileName}: it nests more than ${LIMITS.nesting} levels deep.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "silent" });
  const lineAt = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}`;
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep;
  const [error] = document.errors;
  if (error) throw new InputError(`${lineAt(error.pos[0])}: this is not valid YAML. ${error.message}.`);
  if (!isMap(document.contents))
    throw new InputError(`${fileName}: a study file is a set of fields, of which "name" and "arms" are required.`);

  let study: unknown;
  try {
    study = document.toJS();
  } catch (cause) {
    throw new InputError(`${fileName}: this is not valid YAML. ${(cause as Error).message}.`);
  }
  if (nestsDeeperThan(study, LIMITS.nesting)) throw tooDeep;

  const locate: Locate = (path) => {
    if (path.length === 0) return fileName;
    const parent = document.getIn(path.slice(0, -1), true);
    const key = isMap(parent)
      ? parent.items.find((item) => isScalar(item.key) && item.key.value === path.at(-1))?.key
      : undefined;
    const node = key ?? document.getIn(path, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : locate(path.slice(0, -1));
  };
  return { study: study as StudyInput, spec: checkStudy(study, locate), locate };
}

export async function readStudyFile(path: string): Promise<StudyFile> {
  return parseStudyFile(await readText(path, LIMITS.fileBytes), path);
}
