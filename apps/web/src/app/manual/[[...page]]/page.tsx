import type { Metadata } from "next";

export const metadata: Metadata = { title: "Manual" };
export { ManualPage as default } from "../../../features/manual/manual-page";
