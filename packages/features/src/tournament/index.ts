export { checkTournament } from "./check";
export { feature } from "./feature";
export type { TournamentGame } from "./games";
export type { TournamentResult, TournamentSummary } from "./results";
export type { LineUp, TournamentInput } from "./spec";
export { type Difference, type Rate, type Slice, winInterval } from "./standings";
export { tableOf } from "./table";
