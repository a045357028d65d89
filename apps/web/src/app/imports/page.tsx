import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ImportsPage } from "../../imports/imports-page";

export const metadata: Metadata = { title: "Imports" };

export default function Page(): ReactNode {
  return <ImportsPage />;
}
