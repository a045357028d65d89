import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EffectPage } from "../../../../results/effect-page";

export const metadata: Metadata = { title: "Effect" };

export default function Page(): ReactNode {
  return <EffectPage />;
}
