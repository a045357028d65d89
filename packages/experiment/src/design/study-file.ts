import { GAMES } from "@ceteris/games";
import { type Fields, fitted, type Locate, type Path, parseFields, quote, readText, refuse } from "@ceteris/input";
import { withSceneFiles, withSceneLists } from "../scenes/files";
import { checkStudy } from "./check";
import { DEFAULT_GAME, LIMITS, type StudyInput, type StudySpec, studySchema } from "./spec";

export interface StudyFile {
  /** As written, with no defaults. */
  study: StudyInput;
  spec: StudySpec;
  locate: Locate;
}

type Written = Omit<StudyFile, "spec"> & Pick<Fields, "isUnquoted">;

function asMeant(written: unknown): StudyInput {
  const study = fitted(written, studySchema) as StudyInput;
  const game = GAMES.find(({ name }) => name === (study.game ?? DEFAULT_GAME));
  return game && study.options
    ? { ...study, options: fitted(study.options, game.options) as StudyInput["options"] }
    : study;
}

/** YAML trims text that has no quotes, so such a prefix or suffix would run into the words beside it. */
function checkEdits({ study: { arms, scene }, locate, isUnquoted }: Written): void {
  const edits: [Path, unknown][] = [
    ...arms.flatMap((arm, index): [Path, unknown][] =>
      typeof arm !== "string" && arm.steps
        ? arm.steps.map((step, at) => [["arms", index, "steps", at], step])
        : [[["arms", index], arm]],
    ),
    [["scene", "positiveControl"], scene?.positiveControl],
  ];
  for (const [path, edit] of edits) {
    const { prefix, suffix } = (edit ?? {}) as { prefix?: unknown; suffix?: unknown };
    const ask = (key: string, spaced: string): void => {
      if (!isUnquoted([...path, key])) return;
      const cause = `with no quotes it can't have a space, and would run into the speaker's words.`;
      refuse(locate, [...path, key], `${cause} Quote it, as in ${quote(spaced)}.`);
    };
    if (typeof prefix === "string") ask("prefix", `${prefix} `);
    if (typeof suffix === "string" && /^[\p{L}\p{N}(]/u.test(suffix)) ask("suffix", ` ${suffix}`);
  }
}

function parseStudy(text: string, fileName: string): Written {
  const expected = 'a study file is a set of fields, of which "name" and "arms" are required.';
  const { written, locate, isUnquoted } = parseFields(text, fileName, expected);
  return { study: asMeant(written), locate, isUnquoted };
}

function checked(written: Written): StudyFile {
  const { study, locate } = written;
  const spec = checkStudy(study, locate);
  checkEdits(written);
  return { study, spec, locate };
}

/** Reads a study written as YAML or JSON, and opens no file. `lists` stand for those that its scene names. */
export function parseStudyFile(text: string, fileName: string, lists?: Record<string, unknown[]>): StudyFile {
  const { study, locate, isUnquoted } = parseStudy(text, fileName);
  return checked({ study: lists ? withSceneLists(study, lists, locate) : study, locate, isUnquoted });
}

export async function readStudyFile(path: string): Promise<StudyFile> {
  const { study, locate, isUnquoted } = parseStudy(await readText(path, LIMITS.fileBytes), path);
  return checked({ ...(await withSceneFiles(study, path, locate)), isUnquoted });
}
