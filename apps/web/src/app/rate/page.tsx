import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SheetPage } from "../../annotation/sheet-page";

export const metadata: Metadata = { title: "Your sheet" };

export default function Page(): ReactNode {
  return <SheetPage />;
}
