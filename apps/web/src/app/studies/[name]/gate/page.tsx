import type { Metadata } from "next";
import type { ReactNode } from "react";
import { GatePage } from "../../../../corruption/gate-page";

export const metadata: Metadata = { title: "Gate" };

export default function Page(): ReactNode {
  return <GatePage />;
}
