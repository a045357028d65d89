import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CollectionValidation } from "../../../../imports/collection-tabs";

export const metadata: Metadata = { title: "Measures and politeness" };

export default function Page(): ReactNode {
  return <CollectionValidation />;
}
