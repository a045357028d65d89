import { measuredIn, nounsOf, pluginParts, type StudySpec, sentencesOf } from "@ceteris/experiment";
import { seededRandom } from "@ceteris/stats";
import { type Database, type Run, type StoredRewrite, searchRewrites } from "@ceteris/store";
import { armName } from "@ceteris/wording";
import { sensitivityOfRows } from "../computations";
import { manipulationCheck } from "../manipulation-check";
import { splitTables } from "../refiner-split";
import { visibleResultsOf } from "../views/results";
import { checksOf, resultOf } from "../views/study";
import { list, paragraph, type Report, section } from "./document";
import { levelBlocks, nameTables } from "./levels";
import { methodsOf } from "./methods";
import {
  checkBlocks,
  costTable,
  effectBlocks,
  exampleTable,
  interactionTable,
  printed,
  sensitivityTables,
} from "./sections";
import { wordBlocks } from "./words";

const EXAMPLES = 3;

async function examplesOf(database: Database, run: Run<StudySpec>): Promise<StoredRewrite[]> {
  const { spec } = run;
  const examples: StoredRewrite[] = [];
  for (const arm of spec.arms.map(armName)) {
    const { total } = await searchRewrites(database, run, { arm }, { skip: 0, take: 0 });
    const random = seededRandom(spec.seed, arm, "examples");
    const drawn = new Set(Array.from({ length: Math.min(EXAMPLES, total) }, () => random.integer(0, total - 1)));
    for (const skip of drawn) examples.push(...(await searchRewrites(database, run, { arm }, { skip, take: 1 })).items);
  }
  return examples;
}

export async function reportOf(database: Database, run: Run<StudySpec>): Promise<Report> {
  const { rows } = await visibleResultsOf(database, run);
  const result = await resultOf(database, run, null);
  const { spec, versions, modelsServed } = run;
  const primary = result.effects.filter((effect) => effect.primary);
  const nouns = nounsOf(spec, result.counts);
  const sentences = sentencesOf(result.effects, measuredIn(spec), result, nouns);
  const sensitivities = await Promise.all(
    primary.map((effect) => sensitivityOfRows.overRows(rows.length, [spec, rows, effect, nouns])),
  );
  const record = [
    `Begun on ${result.createdAt.slice(0, 10)} with Ceteris ${versions.ceteris} (rules ${versions.rules}, prompts ${versions.prompts}), seed ${spec.seed}.`,
    ...pluginParts(spec).map(({ name, plugin }) => `${name} is defined by a plugin with the SHA-256 ${plugin}.`),
    ...modelsServed.map(({ model, servedBy, calls }) => `${model} answered as ${servedBy} in ${calls} calls.`),
    ...result.looks.map(
      ({ at, cause, games, size, replays }) =>
        `On ${at.slice(0, 10)}, after ${games ?? "an unrecorded number"} of ${size} ${nouns.item}s and ${replays} replays: ${cause}.`,
    ),
  ];
  return {
    title: run.name,
    marks: [...(result.simulated ? ["Simulated"] : []), ...(result.exploratory ? ["Exploratory"] : [])],
    blocks: [
      ...section("Findings", [list(sentences.map((sentence) => `${printed(sentence)}. ${sentence.text}`))]),
      ...section("Cautions", [list(result.notes)]),
      ...section("Methods", methodsOf(result, versions.rules).map(paragraph)),
      ...section("Primary effects", effectBlocks(result, true)),
      ...section("What the effects depend on", [...levelBlocks(result), interactionTable(result)]),
      ...section("With each name left out", nameTables(result)),
      ...section("Wording and content", await splitTables(database, run)),
      ...section("What the arms did to the words", wordBlocks(await manipulationCheck(database, run), nouns)),
      ...section("Checks", checkBlocks(result, await checksOf(database, run))),
      ...section("Costs", [costTable(result)]),
      ...section("Examples", [exampleTable(await examplesOf(database, run))]),
      ...section("Exploratory effects", effectBlocks(result, false)),
      ...section("Sensitivity", sensitivityTables(result, sensitivities)),
      ...section("Record", [list(record)]),
    ],
  };
}
