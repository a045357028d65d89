import type { Metadata } from "next";

export const metadata: Metadata = { title: "New tournament" };
export { NewTournamentPage as default } from "../../../features/tournament/new-tournament-page";
