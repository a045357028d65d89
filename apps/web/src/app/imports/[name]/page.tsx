import type { Metadata } from "next";

export const metadata: Metadata = { title: "Games" };
export { CollectionPage as default } from "../../../features/import/collection-page";
