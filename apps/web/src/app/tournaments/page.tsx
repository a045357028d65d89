import type { Metadata } from "next";

export const metadata: Metadata = { title: "Tournaments" };
export { TournamentsPage as default } from "../../features/tournament/tournaments-page";
