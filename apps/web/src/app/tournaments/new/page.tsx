import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewTournamentPage } from "../../../tournaments/new-tournament-page";

export const metadata: Metadata = { title: "New tournament" };

export default function Page(): ReactNode {
  return <NewTournamentPage />;
}
