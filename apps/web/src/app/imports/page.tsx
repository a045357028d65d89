import type { Metadata } from "next";

export const metadata: Metadata = { title: "Imports" };
export { ImportsPage as default } from "../../features/import/imports-page";
