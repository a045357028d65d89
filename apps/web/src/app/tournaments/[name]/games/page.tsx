import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TournamentGamesPage } from "../../../../tournaments/games-page";

export const metadata: Metadata = { title: "Games" };

export default function Page(): ReactNode {
  return <TournamentGamesPage />;
}
