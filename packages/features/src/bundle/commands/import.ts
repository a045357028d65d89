import { type ImportedGame, importGame } from "@ceteris/features/import";
import { InputError, parseInput } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import { count, type OutputOptions, print, remark, table, withServices } from "@ceteris/terminal";
import { nameSchema } from "@ceteris/wording";
import { detectImport, type Importable } from "../detect";
import { type Restored, restoreBundle } from "../restore";

interface ImportOptions extends OutputOptions {
  as?: string;
  collection?: string;
}

const SKIPPED_NAMED = 5;

function describeRestored({ file, study, status, simulated, modelCalls, added, warnings }: Restored): string {
  const state = `${status}, ${count(modelCalls)} model calls${simulated ? ", simulated" : ""}`;
  return [
    added
      ? `Imported ${study} from ${file} (${state}).`
      : `${study} is here already (${state}), and was left as it is.`,
    ...(status === "paused" ? ['Resume it in the dashboard, or with "ceteris resume".'] : []),
    ...warnings,
  ].join("\n");
}

function describeGames(games: readonly ImportedGame[]): string {
  const rows = games.map(({ file, format, collection, game, added, winner, players, utterances, votes }) => ({
    file,
    format,
    "stored as": `${collection} ${game}${added ? "" : " (already)"}`,
    winner: winner ?? "unfinished",
    players: count(players),
    utterances: count(utterances),
    votes: count(votes),
  }));
  const notes = games.flatMap(({ file, notes }) => notes.map((note) => `${file}: ${note}`));
  return [table(rows, 4), ...notes].join("\n");
}

function describe(rows: readonly (Restored | ImportedGame)[]): string {
  const games = rows.filter((row) => "collection" in row);
  const studies = rows.filter((row) => "study" in row).map(describeRestored);
  return [...studies, ...(games.length > 0 ? [describeGames(games)] : [])].join("\n");
}

function checkOptions(found: readonly Importable[], { as, collection }: ImportOptions): void {
  const bundles = found.filter((each) => "bundle" in each).length;
  if (as !== undefined && (bundles !== 1 || found.length > 1))
    throw new InputError("--as names one run, so give one bundle. Game logs take --collection.");
  if (collection === undefined) return;
  if (bundles > 0) throw new InputError("--collection is for game logs. A bundle takes --as.");
  parseInput(nameSchema, collection, () => "--collection");
}

function reportSkipped(files: readonly string[]): void {
  const more = files.length > SKIPPED_NAMED ? ` and ${count(files.length - SKIPPED_NAMED)} more` : "";
  if (files.length > 0) remark(`Not logs, so skipped: ${files.slice(0, SKIPPED_NAMED).join(", ")}${more}.`);
}

async function importFiles(paths: string[], options: ImportOptions): Promise<void> {
  // All is read before any is stored, so a broken file that was named stores nothing.
  const found: Importable[] = [];
  for (const path of paths) found.push(await detectImport(path));
  checkOptions(found, options);
  reportSkipped(found.flatMap((each) => ("skipped" in each ? each.skipped : [])));
  const rows: (Restored | ImportedGame)[] = [];
  const seen = new Set<string>();
  try {
    await withServices(async (services) => {
      for (const each of found) {
        if ("bundle" in each) rows.push(await restoreBundle(services, each.bundle, options.as));
        for (const game of "games" in each ? each.games : []) {
          // Each file of an LLMafia folder stands for the folder.
          if (!seen.has(game.file)) rows.push(await importGame(services, game, options.collection));
          seen.add(game.file);
        }
      }
    });
  } finally {
    // Each bundle stands alone, so those before one that was refused are still reported.
    if (rows.length > 0) print(options, rows, describe);
  }
  const broken = found.flatMap((each) => ("broken" in each ? each.broken : []));
  if (broken.length === 0) return;
  const others = rows.length > 0 ? ["The other games were imported."] : [];
  throw new InputError([...broken, ...others].join("\n"));
}

export function addImport(command: AddCommand): void {
  command(
    "import <files...>",
    "import games that other programs recorded, or restore exported runs from a folder or a zip",
  )
    .option("--collection <name>", "where games go (default: one for each format)")
    .option("--as <name>", "restore a run under this name, when a different one has its own")
    .action(importFiles);
}
