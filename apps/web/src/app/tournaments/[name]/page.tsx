import type { Metadata } from "next";

export const metadata: Metadata = { title: "Results" };
export { StandingsPage as default } from "../../../features/tournament/standings-page";
