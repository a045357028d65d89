import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StandingsPage } from "../../../tournaments/standings-page";

export const metadata: Metadata = { title: "Results" };

export default function Page(): ReactNode {
  return <StandingsPage />;
}
