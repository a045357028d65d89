import type { Metadata } from "next";
import type { ReactNode } from "react";
import { WhatIfsPage } from "../../../../what-if/what-ifs-page";

export const metadata: Metadata = { title: "What-ifs" };

export default function Page(): ReactNode {
  return <WhatIfsPage />;
}
