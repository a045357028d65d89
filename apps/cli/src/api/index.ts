// The package's exports. A program written against these keeps working in every later release.
import type { OutcomeInput } from "@ceteris/engine";
import { analyzeTable, checkStudy, loadPlugin, readStudyFile, withObjects } from "@ceteris/experiment";
import { formatTable, parseInput } from "@ceteris/input";
import { labOf } from "@ceteris/lab";
import { withServices } from "@ceteris/terminal";
import { z } from "zod";
import { whileInUse } from "../in-use";
import type { Arm, Outcome } from "./plugin";
import type { StudyFields, StudyResult, TableAnalysis } from "./schemas";

export type { Arm, GameEvent, Outcome, Replay, Transcript, Utterance } from "./plugin";
export type { StudyResult, TableAnalysis };

export type ModelSettings = NonNullable<StudyFields["entries"]>[number];

/** `provider/model`, the `as` of a model with settings, or those settings. */
export type Model = string | ModelSettings;

/** The fields of a study file. An arm or an outcome may also be an object with your own code. */
export interface Study extends Omit<StudyFields, "arms" | "outcomes"> {
  /** The wordings to compare with the control. */
  arms: (StudyFields["arms"][number] | Arm)[];
  /** Outcomes of your own to measure, besides the game's. */
  outcomes?: (NonNullable<StudyFields["outcomes"]>[number] | Outcome)[];
}

export interface RunOptions {
  /** Paths of plugin files. */
  plugins?: string[];
  /** Settings, in place of the environment and `.env`. */
  env?: Record<string, string | undefined>;
  /** Called about once a second. */
  onProgress?(progress: { fraction: number; secondsLeft: number | null }): void;
  /** Aborting pauses the study, once its calls in flight are stored. */
  signal?: AbortSignal;
}

/** One replay, as a row of `outcomes.csv`. Every other field that holds numbers is an outcome. */
export interface Row {
  game: string | number;
  unit: string | number;
  arm: string;
  replicate: number;
  [column: string]: string | number | boolean | null | undefined;
}

export interface AnalyzeOptions extends Pick<RunOptions, "plugins"> {
  /** The control arm; `control` by default. */
  control?: string;
  /** Pairs of arms to compare, besides each arm minus control. */
  contrasts?: [string, string][];
  primary?: string[];
  /** Gives each model its own effects, and tests whether they differ. */
  byModel?: boolean;
  /** A study, or the path of its file. It sets all of the above, so that the effects are exactly its own. */
  study?: Study | string;
}

const rowsSchema = z.array(z.record(z.string(), z.union([z.string(), z.number(), z.nan(), z.boolean()]).nullish()));

const analyzeOptionsSchema = z.strictObject({
  control: z.string().optional(),
  contrasts: z.array(z.tuple([z.string(), z.string()])).optional(),
  primary: z.array(z.string()).optional(),
  byModel: z.boolean().optional(),
});

/** Gives an arm its type. */
export function defineArm(arm: Arm): Arm {
  return arm;
}

/** Gives an outcome its type. */
export function defineOutcome(outcome: Outcome): Outcome {
  // The type checker holds the engine's transcripts to what is published.
  return outcome satisfies { compute: (input: OutcomeInput) => number | null };
}

/**
 * Starts, resumes or extends a study, and resolves when it ends or pauses. Bad input rejects with an error whose
 * `code` is `bad_input`.
 */
export async function runStudy(study: Study, options: RunOptions = {}): Promise<StudyResult> {
  const { plugins = [], env, onProgress, signal } = options;
  for (const file of plugins) await loadPlugin(file);
  return withObjects(study, async (described) => {
    // Bad input is refused before the database is opened.
    checkStudy(described);
    return whileInUse(() => withServices((services) => labOf(services).run(described, { onProgress, signal }), env));
  });
}

/** Computes effects from rows of outcomes, or from the path of a CSV file of them. It opens no database. */
export async function analyze(table: readonly Row[] | string, options: AnalyzeOptions = {}): Promise<TableAnalysis> {
  const { plugins = [], study, ...rest } = options;
  const plan = parseInput(analyzeOptionsSchema, rest, undefined, ["options"]);
  for (const file of plugins) await loadPlugin(file);
  const spec =
    typeof study === "string"
      ? (await readStudyFile(study)).spec
      : study && (await withObjects(study, async (described) => checkStudy(described)));
  if (typeof table === "string") return analyzeTable(table, { ...plan, spec });
  // As text, rows meet every check that a file does.
  const rows = parseInput(rowsSchema, table, undefined, ["rows"]);
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => columns.map((column) => row[column]));
  return analyzeTable("the rows (the first is line 2)", { ...plan, spec }, formatTable(columns, cells));
}
