export const NEW_TOURNAMENT = "/tournaments/new";

export function tournamentPath(name: string): string {
  return `/tournaments/${encodeURIComponent(name)}`;
}

export function gamesPath(name: string): string {
  return `${tournamentPath(name)}/games`;
}
