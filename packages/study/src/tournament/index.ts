export { checkSameTournament, checkTournament, settingsOf } from "./check";
export { estimateTournament } from "./estimate";
export {
  type LineUp,
  type TournamentInput,
  type TournamentSettings,
  type TournamentSpec,
  tournamentSchema,
} from "./spec";
export { type Difference, type PlayedGame, type Rate, type Slice, type Standings, standingsOf } from "./standings";
export { entrantAt, placeOf, tableOf } from "./table";
export { type Totals, totalsOf } from "./totals";
