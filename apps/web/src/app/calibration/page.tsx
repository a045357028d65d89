import type { Metadata } from "next";

export const metadata: Metadata = { title: "Calibration" };
export { CalibrationPage as default } from "../../features/power/calibration-page";
