import type { Metadata } from "next";

export const metadata: Metadata = { title: "Games" };
export { TournamentGamesPage as default } from "../../../../features/tournament/games-page";
