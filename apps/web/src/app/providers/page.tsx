import type { Metadata } from "next";

export const metadata: Metadata = { title: "Providers" };
export { ProvidersPage as default } from "../../features/providers/providers-page";
