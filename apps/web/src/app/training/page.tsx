import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RunsPage } from "../../training/runs-page";

export const metadata: Metadata = { title: "Training" };

export default function Page(): ReactNode {
  return <RunsPage />;
}
