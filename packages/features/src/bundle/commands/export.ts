import { counted } from "@ceteris/experiment";
import type { AddCommand } from "@ceteris/runner";
import { count, type OutputOptions, print, withServices } from "@ceteris/terminal";
import { type Exported, type ExportOptions, exportRun } from "../export";

type Options = OutputOptions & ExportOptions & { out: string };

function describeExport(
  { study, status, simulated, folder, bytes, rows, looked, isScene }: Exported,
  minimal?: boolean,
): string {
  const { games = 0, replays, tasks, calls = 0 } = rows;
  const sizes = [
    games && counted(games, isScene ? "item" : "game"),
    replays && `${count(replays)} replays`,
    tasks && `${count(tasks)} tasks`,
    `${count(calls)} model calls, ${(bytes / 1e6).toFixed(1)} MB`,
  ];
  return [
    `Exported ${study} (${status}${simulated ? ", simulated" : ""}) to ${folder}: ${sizes.filter(Boolean).join(", ")}.`,
    ...(looked ? ["The study has not ended, so this is recorded as a look at its outcomes."] : []),
    minimal ? "It has only what import reads." : "dictionary.md there describes every file and column.",
  ].join("\n");
}

async function exportToFolder(name: string, { out, minimal, json }: Options): Promise<void> {
  const exported = await withServices((services) => exportRun(services, name, out, { minimal }));
  print({ json }, exported, () => describeExport(exported, minimal));
}

export function addExport(command: AddCommand): void {
  command("export <run>", "write everything about a run of any kind, given by its name or id, to a folder")
    .requiredOption("--out <dir>", "the folder; an earlier export of the same run there is replaced")
    .option("--minimal", "write only the files that import reads")
    .action(exportToFolder);
}
