import type { Metadata } from "next";

export const metadata: Metadata = { title: "Game" };
export { TournamentGamePage as default } from "../../../../../features/tournament/game-page";
