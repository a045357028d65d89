import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProvidersPage } from "../../providers/providers-page";

export const metadata: Metadata = { title: "Providers" };

export default function Page(): ReactNode {
  return <ProvidersPage />;
}
