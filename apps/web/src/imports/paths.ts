export function collectionPath(name: string): string {
  return `/imports/${encodeURIComponent(name)}`;
}

export function logPath(name: string, game: number): string {
  return `${collectionPath(name)}/games/${game}`;
}
