// Whether a study's answers are read from log-probabilities or sampled, and what follows from that.
import type { ReadMethod } from "@ceteris/agents";
import { quote } from "@ceteris/input";
import { isFromHub, isSimulated, LEAST_MEAN_COVERAGE, modelOf } from "@ceteris/models";
import { mean } from "@ceteris/stats";
import type { OutcomeRow } from "../analysis/rows";
import { coveragesIn } from "../scenes/outcomes";
import { agentsIn, samplesAfterFork } from "../scenes/settings";
import { listenerModelsOf } from "./factors";
import { gameOf } from "./game-of";
import { COVERAGE } from "./polled";
import { CONTROL, DEFAULT_CONTROLS, type StudySpec } from "./spec";

/** With nothing sampled between the fork and the reading, a second control would only repeat the first. */
export function controlsFor({ scene }: Pick<StudySpec, "scene">, read: StudySpec["read"]): number {
  return read === "logprobs" && !(scene && samplesAfterFork(scene)) ? 1 : DEFAULT_CONTROLS;
}

/** A study whose method is known. */
export function withMethod(spec: StudySpec, method: ReadMethod): StudySpec {
  if (spec.read !== "auto") return spec;
  const { controlsByMethod, ...rest } = spec;
  return { ...rest, read: method, controls: controlsByMethod ? controlsFor(spec, method) : spec.controls };
}

/** The models whose answers would be read. */
export function modelsToRead(spec: StudySpec): string[] {
  const { scene, models } = spec;
  const listeners = listenerModelsOf(spec);
  const { player, judge, seats = {}, roles = {} } = models;
  if (!scene) return listeners ?? [...new Set([player, ...Object.values(seats), ...Object.values(roles)])];
  const asked = agentsIn(scene).asked.flatMap((seat) =>
    listeners && seat !== scene.treat ? listeners : (seats[seat] ?? roles[seat] ?? player),
  );
  return [...new Set([...asked, ...(Object.values(scene.ask).some((ask) => ask.judge) ? [judge] : [])])];
}

/** Ceteris answers for these itself, so they need no trial. */
export function isKnownToRead(model: string): boolean {
  return isSimulated(model) || isFromHub(model);
}

/** The study as it will most safely be taken to run, before any model has been tried. */
export function beforeTrial(spec: StudySpec): StudySpec {
  return withMethod(
    spec,
    modelsToRead(spec).every((name) => isKnownToRead(modelOf(name, spec))) ? "logprobs" : "sample",
  );
}

export interface Unanswered {
  outcome: string;
  model?: string;
  reason: string;
}

/**
 * The questions whose controls' readings cover too little. With `early`, only those that more controls could hardly
 * save, which is when the mean is short by three standard errors.
 */
export function unansweredIn(spec: StudySpec, rows: readonly OutcomeRow[], early = false): Unanswered[] {
  if (spec.read !== "logprobs") return [];
  const coverages = spec.scene
    ? coveragesIn(spec.scene)
    : [[gameOf(spec).confession?.outcome ?? "", COVERAGE] as const];
  return [...coverages].flatMap(([outcome, coverage]) =>
    (listenerModelsOf(spec) ?? [undefined]).flatMap((model) => {
      const controls = rows.filter((row) => row.arm === CONTROL && (!model || row.model === model));
      const shares = controls.flatMap(({ outcomes }) => outcomes[coverage] ?? []);
      const level = mean(shares) ?? 1;
      const variance = mean(shares.map((share) => (share - level) ** 2)) ?? 0;
      const doubt = early ? (shares.length < 20 ? 1 : 3 * Math.sqrt(variance / shares.length)) : 0;
      if (level + doubt >= LEAST_MEAN_COVERAGE) return [];
      const reason = `the readings of ${quote(outcome)}${model ? ` by ${model}` : ""} have a coverage of ${Math.floor(100 * level)}% in the controls, and it takes half: most replies would begin with none of the choices`;
      return [{ outcome, ...(model && { model }), reason }];
    }),
  );
}
