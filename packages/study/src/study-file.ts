import { GAMES } from "@ceteris/games";
import { checkStudy } from "./check";
import { fitted } from "./files/fields";
import { parseFields } from "./files/parse-fields";
import { readText } from "./files/read-text";
import type { Locate } from "./issues";
import { LIMITS, type StudyInput, type StudySpec, studySchema } from "./spec";

export interface StudyFile {
  /** As written, with no defaults. */
  study: StudyInput;
  spec: StudySpec;
  locate: Locate;
}

function asMeant(written: unknown): StudyInput {
  const study = fitted(written, studySchema) as StudyInput;
  const game = GAMES.find(({ name }) => name === studySchema.shape.game.safeParse(study.game).data);
  return game && study.options
    ? { ...study, options: fitted(study.options, game.options) as StudyInput["options"] }
    : study;
}

/** Reads a study written as YAML or JSON. */
export function parseStudyFile(text: string, fileName: string): StudyFile {
  const expected = 'a study file is a set of fields, of which "name" and "arms" are required.';
  const { written, locate } = parseFields(text, fileName, expected);
  const study = asMeant(written);
  return { study, spec: checkStudy(study, locate), locate };
}

export async function readStudyFile(path: string): Promise<StudyFile> {
  return parseStudyFile(await readText(path, LIMITS.fileBytes), path);
}
