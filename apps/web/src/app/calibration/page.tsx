import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CalibrationPage } from "../../calibration/calibration-page";

export const metadata: Metadata = { title: "Calibration" };

export default function Page(): ReactNode {
  return <CalibrationPage />;
}
