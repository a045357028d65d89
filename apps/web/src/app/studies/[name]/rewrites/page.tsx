import type { Metadata } from "next";

export const metadata: Metadata = { title: "Rewrites" };
export { RewritesPage as default } from "../../../../features/study/rewrites/rewrites-page";
