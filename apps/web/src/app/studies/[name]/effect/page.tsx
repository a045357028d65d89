import type { Metadata } from "next";

export const metadata: Metadata = { title: "Effect" };
export { EffectPage as default } from "../../../../features/study/results/effect-page";
