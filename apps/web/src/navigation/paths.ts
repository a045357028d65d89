import { type Params, withQuery } from "../api/client";

const study = (name: string): string => `/studies/${encodeURIComponent(name)}`;
const collection = (name: string): string => `/imports/${encodeURIComponent(name)}`;
const tournament = (name: string): string => `/tournaments/${encodeURIComponent(name)}`;

/** What comes before a collection's name where it is a study's baseline. */
export const IMPORTED = "import:";

export const paths = {
  study: (name: string, query?: Params): string => withQuery(study(name), query),
  effect: (name: string, query: Params): string => withQuery(`${study(name)}/effect`, query),
  games: (name: string): string => `${study(name)}/games`,
  game: (name: string, game: number, query?: Params): string => withQuery(`${study(name)}/games/${game}`, query),
  rewrites: (name: string, query?: Params): string => withQuery(`${study(name)}/rewrites`, query),
  whatIfs: (name: string): string => `${study(name)}/what-ifs`,
  outcomesCsv: (name: string): string => `/api${study(name)}/outcomes.csv`,
  report: (name: string, format: string): string => `/api${study(name)}/report.${format}`,
  site: (name: string): string => `/api${study(name)}/site.zip`,
  clone: (name: string): string => withQuery("/new", { clone: name }),
  change: (name: string): string => withQuery("/new", { change: name }),
  replay: (id: string, query?: Params): string => withQuery(`/replays/${id}`, query),
  whatIf: (id: string): string => `/what-ifs/${id}`,
  collection,
  importedGame: (name: string, game: number): string => `${collection(name)}/games/${game}`,
  newTournament: "/tournaments/new",
  tournament,
  tournamentGames: (name: string): string => `${tournament(name)}/games`,
  trainings: "/training",
  newTraining: "/training/new",
  training: (name: string): string => `/training/${encodeURIComponent(name)}`,
};

/** Next hands some path segments over still encoded. */
export function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
