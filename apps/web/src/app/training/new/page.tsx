import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewRunPage } from "../../../training/new-run-page";

export const metadata: Metadata = { title: "New training run" };

export default function Page(): ReactNode {
  return <NewRunPage />;
}
