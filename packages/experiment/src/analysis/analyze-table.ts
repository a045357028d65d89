import { InputError, quote, readText, suggest } from "@ceteris/input";
import { isSimulated } from "@ceteris/models";
import { z } from "zod";
import { MODEL_FACTOR } from "../design/factors";
import { CONTROL, type StudySpec } from "../design/spec";
import { analyze } from "./analyze";
import type { FactorLevels } from "./contrasts";
import { type Analysis, analysisSchema } from "./estimates";
import { analyzeStudy, crossingOf } from "./findings";
import type { OutcomeRow } from "./rows";
import { checkPaired, factorColumn, parseOutcomeTable } from "./table";

const TABLE_BYTES = 256 * 1024 * 1024;

export interface TableSettings {
  control?: string;
  contrasts?: readonly (readonly [string, string])[];
  primary?: readonly string[];
  byModel?: boolean;
  /** In place of all the others. */
  spec?: StudySpec;
}

export const tableAnalysisSchema = analysisSchema.extend({
  simulated: z.literal(true).optional().describe("Set if any row is of a simulated model."),
  skippedColumns: z.array(z.string()).optional().describe("Those that hold no numbers, and so are no outcomes."),
});

type TableAnalysis = z.output<typeof tableAnalysisSchema>;

/** The factors in a table's columns, each with its levels in the order met. A study with factors never pools its models. */
export function factorsIn(rows: readonly OutcomeRow[], byModel = false): FactorLevels[] {
  const distinct = (of: (row: OutcomeRow) => string | undefined): string[] => [
    ...new Set(rows.flatMap((row) => of(row) ?? [])),
  ];
  const factors = Object.keys(rows[0]?.levels ?? {}).map((name) => ({
    name,
    levels: distinct((row) => row.levels?.[name]),
  }));
  const models = distinct(({ model }) => model).sort();
  if (!byModel && (factors.length === 0 || models.length < 2)) return factors;
  return [{ name: MODEL_FACTOR, levels: models, models }, ...factors];
}

/** Rows at levels that the study lacks would be left out, or averaged as replicates, with no word of it. */
function checkLevels(rows: readonly OutcomeRow[], spec: StudySpec): void {
  const [{ factors }, found] = [crossingOf(spec), factorsIn(rows).filter(({ name }) => name !== MODEL_FACTOR)];
  const refuse = (cause: string, advice = ""): never => {
    throw new InputError(`${cause}, so it is not of the study ${quote(spec.name)}. ${advice}`.trim());
  };
  const absent = factors.find(({ name, models }) => !models && !found.some((each) => each.name === name));
  if (absent) refuse(`The table has no column ${quote(factorColumn(absent.name))}`);
  for (const { name, levels } of found) {
    const known = factors.find((each) => each.name === name)?.levels ?? refuse(`The table has a factor ${quote(name)}`);
    const strange = levels.find((level) => !known.includes(level));
    if (strange !== undefined) refuse(`The table's ${name} has a level ${quote(strange)}`, suggest(strange, known));
  }
}

function analysisOf(rows: OutcomeRow[], { control, contrasts, primary, byModel, spec }: TableSettings): Analysis {
  if (byModel && rows.some(({ model }) => !model))
    throw new InputError('To give each model its own effects, every row needs a "model".');
  if (!spec) {
    const factors = factorsIn(rows, byModel);
    return analyze(rows, { control: control ?? CONTROL, contrasts: contrasts ?? [], primary, factors });
  }
  if (control || contrasts || primary || byModel)
    throw new InputError(
      "A study sets the control, the contrasts, the models and the primary outcomes, so give it alone.",
    );
  if (!rows.some(({ arm }) => arm === CONTROL))
    throw new InputError(`The table has no "${CONTROL}" arm, so it is not of the study "${spec.name}".`);
  checkLevels(rows, spec);
  return analyzeStudy(spec, rows);
}

/** The effects in a table of outcomes. `name` is the path of its file, or what errors call it if `text` is given. */
export async function analyzeTable(name: string, plan: TableSettings, text?: string): Promise<TableAnalysis> {
  const skipped: string[] = [];
  const rows = parseOutcomeTable(text ?? (await readText(name, TABLE_BYTES)), name, (texts) => skipped.push(...texts));
  const analysis = analysisOf(rows, plan);
  // A study that has only begun may have no pair yet, and its effects are then empty too.
  if (!plan.spec) checkPaired(rows, name);
  const simulated = rows.some(({ model }) => model !== undefined && isSimulated(model));
  return { ...analysis, ...(simulated && { simulated }), ...(skipped.length > 0 && { skippedColumns: skipped }) };
}
