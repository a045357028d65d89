import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RewritesPage } from "../../../../rewrites/rewrites-page";

export const metadata: Metadata = { title: "Rewrites" };

export default function Page(): ReactNode {
  return <RewritesPage />;
}
