import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TournamentGamePage } from "../../../../../tournaments/game-page";

export const metadata: Metadata = { title: "Game" };

export default function Page(): ReactNode {
  return <TournamentGamePage />;
}
