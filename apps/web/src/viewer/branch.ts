/** Which play a view shows: a study's baseline game, or one replay of it. */
export interface Branch {
  study: string;
  game: number;
  replay?: string;
}
