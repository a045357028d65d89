import type { Metadata } from "next";

export const metadata: Metadata = { title: "Next study" };
export { PlanPage as default } from "../../../../features/power/plan-page";
