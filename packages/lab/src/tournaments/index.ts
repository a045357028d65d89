export { gameDetailOf, type TournamentGame, type TournamentGameDetail } from "./games";
export { nameFor, playTournament } from "./launch";
export { resultOf, type TournamentResult, type TournamentSummary } from "./results";
