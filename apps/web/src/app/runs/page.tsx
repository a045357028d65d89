import type { Metadata } from "next";

export const metadata: Metadata = { title: "All runs" };
export { RunsPage as default } from "../../features/runs/runs-page";
