import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReplayPage } from "../../../replay/replay-page";

export const metadata: Metadata = { title: "Replay" };

export default function Page(): ReactNode {
  return <ReplayPage />;
}
