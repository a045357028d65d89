import type { Metadata } from "next";

export const metadata: Metadata = { title: "Your sheet" };
export { SheetPage as default } from "../../features/annotation/sheet-page";
