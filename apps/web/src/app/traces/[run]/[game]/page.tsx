import type { Metadata } from "next";

export const metadata: Metadata = { title: "Belief trace" };
export { TracePage as default } from "../../../../features/trace/trace-page";
