import {
  checkStudy,
  gamesAskedFor,
  LIMITS,
  type RecordedGame,
  type StudySpec,
  withRecordings,
} from "@ceteris/experiment";
import { type CollectionSpec, collectedGames } from "@ceteris/features/import";
import { nowhere, quote, refuse, suggest } from "@ceteris/input";
import { type Database, findRun, listRuns, loadGame, type Run } from "@ceteris/store";
import { isStudy } from "./lookup";

async function collectionAt(database: Database, baseline: string): Promise<Run<CollectionSpec>> {
  const run = await findRun<CollectionSpec>(database, { kind: "import", name: baseline });
  if (run) return run;
  const { runs } = await listRuns(database, { kind: "import" }, { skip: 0, take: 100 });
  const names = runs.map(({ name }) => name);
  const help = names.length > 0 ? suggest(baseline, names) : "Import some games first.";
  refuse(nowhere, ["baseline"], `there is no collection ${quote(baseline)}. ${help}`);
}

async function recordingsIn(database: Database, baseline: string, count?: number): Promise<RecordedGame[]> {
  const { id, spec } = await collectionAt(database, baseline);
  if (spec.games === 0) refuse(nowhere, ["baseline"], `${quote(baseline)} has no games.`);
  if (count === undefined && spec.games > LIMITS.games)
    refuse(
      nowhere,
      ["games"],
      `${quote(baseline)} has ${spec.games}, and a study takes at most ${LIMITS.games}. Say how many.`,
    );
  const recordings: RecordedGame[] = [];
  for (const { gameId, game, format, notes } of await collectedGames(database, id, 1, count ?? spec.games)) {
    const { seats, events, result } = await loadGame(database, gameId);
    recordings.push({ game, format, notes, seats, events, winners: result?.winners ?? [] } as RecordedGame);
  }
  return recordings;
}

/**
 * A study with the games of the collection that it names, if it names one. A study that has begun keeps its own copies,
 * and goes back to the collection only when it asks for more.
 */
export async function withCollection(database: Database, spec: StudySpec): Promise<StudySpec> {
  if (!spec.recorded) return spec;
  const known = await findRun(database, { name: spec.name });
  const own = isStudy(known) && known.spec.baseline === spec.baseline ? known.spec.recorded?.items : undefined;
  const asked = gamesAskedFor(spec);
  const items = own && (asked ?? 0) <= own.length ? own : await recordingsIn(database, spec.baseline as string, asked);
  return checkStudy(withRecordings(spec, items));
}
