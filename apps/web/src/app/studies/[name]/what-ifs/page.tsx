import type { Metadata } from "next";

export const metadata: Metadata = { title: "What-ifs" };
export { WhatIfsPage as default } from "../../../../features/what-if/what-ifs-page";
