import type { Metadata } from "next";

export const metadata: Metadata = { title: "What if" };
export { WhatIfPage as default } from "../../../features/what-if/what-if-page";
