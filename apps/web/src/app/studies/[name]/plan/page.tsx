import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlanPage } from "../../../../calibration/plan-page";

export const metadata: Metadata = { title: "Next study" };

export default function Page(): ReactNode {
  return <PlanPage />;
}
