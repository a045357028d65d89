import type { Metadata } from "next";

export const metadata: Metadata = { title: "Gate" };
export { GatePage as default } from "../../../../features/gate-test/gate-page";
