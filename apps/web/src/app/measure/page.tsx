import type { Metadata } from "next";

export const metadata: Metadata = { title: "Measure text" };
export { MeasurePage as default } from "../../features/measures/measure-page";
