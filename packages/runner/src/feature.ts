import type { Environment, GatewayOptions } from "@ceteris/models";
import type { Database, Run } from "@ceteris/store";
import type { Command } from "commander";
import type { Route } from "./api/route";
import type { BundledTable, RowChecks } from "./bundled";
import type { Context } from "./context";
import type { RunKind } from "./run-kind";

/** Adds a command that prints a result, and so takes `--json`. */
export type AddCommand = (usage: string, description: string) => Command;

/** What a researcher wants to do. */
export type CommandGroup = "run" | "design" | "manage" | "results" | "check" | "train" | "setUp";

/** Something of a feature's that goes when a run is deleted. Rows go by their foreign keys, and files by `remove`. */
export interface Belonging {
  what: string;
  remove?(): Promise<void>;
}

/** What one folder of `packages/features` adds to Ceteris. */
export interface Feature {
  kinds?: RunKind[];
  routes?: Record<string, Route>;
  /** Each is listed under the heading of `ceteris --help` that it belongs to. */
  commands?: { [Group in CommandGroup]?: ((add: AddCommand) => void)[] };
  /** Its own tables, which bundles then carry, with what their rows must satisfy besides their types. */
  bundled?: { tables: BundledTable[]; checks?(): RowChecks };
  /** Brings the tables that it derives up to date, for one run or for all, before they are exported or read with SQL. */
  refreshTables?(database: Database, runId?: string): Promise<void>;
  /** What it keeps for these runs. */
  belongings?(context: Context, runs: Run[]): Promise<Belonging[]>;
  /** Serves the models that Ceteris runs itself. */
  modelHost?(env: Environment): GatewayOptions["host"];
}
