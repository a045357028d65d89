import type { Deal } from "@ceteris/engine";
import type { CallEstimate, Cast, Effect } from "@ceteris/experiment";
import type { Asker, ModelSession } from "@ceteris/models";
import type { NewTask, Run, RunSpec, StoredTask, Tally } from "@ceteris/store";
import type { SummaryFile } from "./bundled";
import type { Context } from "./context";
import type { InTurn } from "./scheduler/turns";

/** A run as it is launched: of which kind, and with what settings. */
export type RunDraft<Spec = RunSpec> = Pick<Run<Spec>, "kind" | "spec">;

export type Amendment = Partial<Pick<RunSpec, "games" | "budgetUsd" | "concurrency">>;

/** One process's work on one run, under one version of its spec. */
export interface RunSession<Spec = RunSpec> {
  context: Context;
  run: Run<Spec>;
  models: ModelSession;
  /** Its calls are journaled under `branch`, so a job that runs again does not pay for them again. */
  askerFor(branch: string): Asker;
  /** For the part of a job that calls models. It loads before its turn and saves after it, along with many others. */
  inTurn: InTurn;
  /** Queues replays that a job has just stored. */
  enqueue(replayIds: readonly string[]): Promise<void>;
  /** Aborts when the run is paused or the process stops. */
  signal: AbortSignal;
}

/** How a run does each of its jobs. A job picks up from what is stored, stores its own result, and may run twice. */
export interface Performers {
  baseline?(game: number): Promise<void>;
  replay?(id: string): Promise<void>;
  task?(task: StoredTask): Promise<void>;
}

/** How one of a run's games is dealt, and who plays it. */
export interface GameSetup {
  deal: Deal;
  cast: Cast;
}

/** What a kind knows better than the general forecast. */
export interface Forecast {
  replays?: number;
  callsLeft?: number;
  fraction?: number;
}

/** What is particular to one kind of run. The rest of its life is written once, in this package. */
export interface RunKind<Spec extends RunSpec = RunSpec> {
  /** As it is stored in `runs.kind`. */
  name: string;
  /** What users call it. */
  noun: string;
  /** Set for a kind that is always a follow-up, and can't be read without the run that it was made from. */
  needsParent?: true;
  /** The address of its page in the dashboard, which may lie below that of its parent. */
  page?(run: Run<Spec>, parentPage?: string): string | undefined;
  /** Left out by a kind that has no jobs, and is done as soon as it is made. */
  perform?(session: RunSession<Spec>): Performers;
  /** For a kind that plays games of its own. */
  gameSetup?(spec: Spec, game: number): GameSetup;
  /** The name of the run whose games it borrows, in place of dealing them. */
  lender?(spec: Spec): string | undefined;
  /** The models that it calls, where those are fewer than its spec names. */
  modelsCalled?(spec: Spec): string[];
  /** The models that each get one small call before its first job. */
  modelsToTry?(spec: Spec): string[];
  /** Whether its calls start from the settings that its parent's fixed, or are not fixed at all. By default it fixes its own. */
  fixedSettings?: "inherited" | "none";
  /** Whether it puts rewrites through the gate, and so depends on the version of the gate's prompts. */
  usesGate?(spec: Spec): boolean;
  /** Refuses a spec that this process lacks something for, besides a model or a key. */
  check?(spec: Spec): void;
  /** What the whole run takes, from doing some of it on simulated models. Left out by a kind that makes no calls as jobs. */
  estimate?(context: Context, run: Run<Spec>): Promise<CallEstimate>;
  /** Whether it could not be read or resumed without another run, which is neither its parent nor its follow-up. */
  needs?(run: Run<Spec>, other: Run, context: Context): boolean | Promise<boolean>;
  forecast?(run: Run<Spec>, tally: Tally): Forecast;
  /** The tasks that can only be drawn up once its other jobs have ended. One whose name it has already is not done again. */
  lastTasks?(context: Context, run: Run<Spec>): Promise<NewTask[]>;
  /** Runs when no job is left, and gives the effects to store. It may throw a `PauseError`. */
  conclude?(context: Context, run: Run<Spec>): Promise<Effect[]>;
  /** For a kind that can be extended, or that checks more when it is resumed. */
  resume?(context: Context, run: Run<Spec>, amendment: Amendment): Promise<Run>;
  /** Checks a spec that comes from a bundle, and fills in any setting that is newer than it. */
  readSpec?(stored: Spec): Spec;
  /** Its spec when it is imported, or the run that it was made from is, under `name`. */
  renamed?(spec: Spec, name: string): Spec;
  /** What its bundle has besides the tables, in the order of writing. */
  summaries?(spec: Spec): SummaryFile<Spec>[];
  /** Where its bundle's dictionary differs from the usual: by `table`, `table.column` or `*.column`. */
  meanings?(spec: Spec): Record<string, string>;
}
