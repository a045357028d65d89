import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MeasurePage } from "../../measures/measure-page";

export const metadata: Metadata = { title: "Measure text" };

export default function Page(): ReactNode {
  return <MeasurePage />;
}
