import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CollectionPage } from "../../../imports/collection-page";

export const metadata: Metadata = { title: "Games" };

export default function Page(): ReactNode {
  return <CollectionPage />;
}
