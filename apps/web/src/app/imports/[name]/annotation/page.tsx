import type { Metadata } from "next";

export const metadata: Metadata = { title: "Annotation" };
export { CollectionAnnotation as default } from "../../../../features/import/collection-tabs";
