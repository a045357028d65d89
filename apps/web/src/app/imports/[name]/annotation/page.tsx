import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CollectionAnnotation } from "../../../../imports/collection-tabs";

export const metadata: Metadata = { title: "Annotation" };

export default function Page(): ReactNode {
  return <CollectionAnnotation />;
}
