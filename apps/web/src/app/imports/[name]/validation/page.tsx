import type { Metadata } from "next";

export const metadata: Metadata = { title: "Measures and politeness" };
export { CollectionValidation as default } from "../../../../features/import/collection-tabs";
