import type { Metadata } from "next";
import type { ReactNode } from "react";
import { WhatIfPage } from "../../../what-if/what-if-page";

export const metadata: Metadata = { title: "What if" };

export default function Page(): ReactNode {
  return <WhatIfPage />;
}
