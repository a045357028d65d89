import type { Exported } from "@ceteris/lab";
import { readSettings, withLab } from "../settings";
import { count, type OutputOptions, print } from "../terminal/output";

function describeExport({ study, status, simulated, folder, bytes, rows, looked }: Exported): string {
  return [
    `Exported ${study} (${status}${simulated ? ", simulated" : ""}) to ${folder}: ${count(rows.games ?? 0)} ${rows.games === 1 ? "game" : "games"}, ` +
      (rows.replays ? `${count(rows.replays)} replays, ` : "") +
      `${count(rows.calls ?? 0)} model calls, ${(bytes / 1e6).toFixed(1)} MB.`,
    ...(looked ? ["The study has not ended, so this is recorded as a look at its outcomes."] : []),
    "dictionary.md there describes every file and column.",
  ].join("\n");
}

export async function exportStudy(name: string, options: OutputOptions & { out: string }): Promise<void> {
  print(options, await withLab(await readSettings(), (lab) => lab.export(name, options.out)), describeExport);
}
