import type { OutcomeInfo } from "@ceteris/engine";
import {
  type Analysis,
  analyze,
  analyzeStudy,
  type Contrast,
  type Crossing,
  crossingOf,
  dutiesIn,
  factorsIn,
  measuredIn,
  type OutcomeRow,
  plannedTests,
  rangeOf,
  type StudySpec,
  tiesIn,
} from "@ceteris/experiment";
import { isSimulated, modelOf } from "@ceteris/models";
import type { Weighting } from "@ceteris/stats";
import { type Ties, tiesOf } from "@ceteris/stats/power";

/** A finished study, as the planner needs it. */
export interface Pilot {
  rows: readonly OutcomeRow[];
  crossing: Crossing;
  analysis: Analysis;
  /** What is known of the outcomes. A bare table names them only. */
  outcomes: readonly OutcomeInfo[];
  margins: StudySpec["margins"];
  weighting: Weighting;
  looks: number;
  /** Null when it is unknown, or nothing was paid. */
  costPerGame: number | null;
  simulated: boolean;
  ties(outcome: string, differences: number[][], contrast: Contrast): Ties | null;
  /** Set where some of its games were copies, so that what the plan counts is a cluster of so many. */
  gamesPerCluster?: number;
  /** Set for a scene, whose games are clusters of items. */
  scene?: { items: number; hasPositiveControl: boolean };
}

/** `items` is how many of a scene's the pilot ran. */
export function pilotOfStudy(
  spec: StudySpec,
  rows: readonly OutcomeRow[],
  costPerGame: number | null,
  items = spec.games,
): Pilot {
  const games = new Set(rows.map(({ game, number = game }) => number)).size;
  const clusters = new Set(rows.map(({ game }) => game)).size;
  return {
    ...(!spec.scene && clusters < games && { gamesPerCluster: games / clusters }),
    rows,
    crossing: crossingOf(spec),
    analysis: analyzeStudy(spec, rows),
    outcomes: measuredIn(spec),
    margins: spec.margins,
    weighting: spec.weighting,
    looks: Math.max(1, spec.looks.length),
    costPerGame: costPerGame || null,
    simulated: dutiesIn(spec).some(({ model, work }) => work === "answers" && isSimulated(modelOf(model, spec))),
    ties(outcome, differences, contrast): Ties | null {
      const info = measuredIn(spec).find(({ name }) => name === outcome) as OutcomeInfo;
      return tiesIn(spec, outcome, rangeOf(spec, info, rows), differences, contrast);
    },
    ...(spec.scene && { scene: { items, hasPositiveControl: spec.positiveControl > 0 } }),
  };
}

export function pilotOfTable(rows: readonly OutcomeRow[], control: string): Pilot {
  // A table of several models is from a study that compares them, and tests each by itself.
  const named = [...new Set(rows.flatMap(({ model }) => model || []))];
  const settings = { control, contrasts: [], factors: factorsIn(rows, named.length > 1) };
  return {
    rows,
    crossing: plannedTests(rows, settings).crossing,
    analysis: analyze(rows, settings),
    outcomes: [],
    margins: {},
    weighting: "units",
    looks: 1,
    costPerGame: null,
    simulated: named.some(isSimulated),
    // A bare table doesn't say what range an outcome has.
    ties: (_, differences) => tiesOf(differences, { span: 0, negligible: 0, weighting: "units" }),
  };
}
