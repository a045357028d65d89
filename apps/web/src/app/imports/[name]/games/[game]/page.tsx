import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LogPage } from "../../../../../imports/log-page";

export const metadata: Metadata = { title: "Game" };

export default function Page(): ReactNode {
  return <LogPage />;
}
