import type { Importable, Restored } from "@ceteris/lab";
import { InputError } from "@ceteris/models";
import type { AddCommand } from "../arguments";
import { readSettings, withLab } from "../settings";
import { count, type OutputOptions, print } from "../terminal/output";

function describeRestored({ file, study, status, simulated, modelCalls, added, warnings }: Restored): string {
  const state = `${status}, ${count(modelCalls)} model calls${simulated ? ", simulated" : ""}`;
  return [
    added
      ? `Imported ${study} from ${file} (${state}).`
      : `${study} is here already (${state}), and was left as it is.`,
    ...(status === "paused" ? ['Resume it in the dashboard, or with "ceteris run" and a study file of its name.'] : []),
    ...warnings,
  ].join("\n");
}

async function importFiles(paths: string[], options: OutputOptions & { as?: string }): Promise<void> {
  if (options.as !== undefined && paths.length > 1) throw new InputError("--as names one study, so give one bundle.");
  const { detectImport } = await import("@ceteris/lab");
  const found: Importable[] = [];
  for (const path of paths) found.push(await detectImport(path));
  const restored: Restored[] = [];
  try {
    await withLab(await readSettings(), async (lab) => {
      for (const { bundle } of found) restored.push(await lab.restore(bundle, options.as));
    });
  } finally {
    // Each bundle stands alone, so those before one that was refused are still reported.
    if (restored.length > 0) print(options, restored, (all) => all.map(describeRestored).join("\n"));
  }
}

export function addImport(command: AddCommand): void {
  command("import <dir...>", "restore studies that were exported")
    .option("--as <name>", "under this name, when a different study has its own")
    .action(importFiles);
}
