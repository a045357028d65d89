import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TracePage } from "../../../../traces/trace-page";

export const metadata: Metadata = { title: "Belief trace" };

export default function Page(): ReactNode {
  return <TracePage />;
}
