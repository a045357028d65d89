import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewStudyPage } from "../../launch/new-study-page";

export const metadata: Metadata = { title: "New study" };

export default function Page(): ReactNode {
  return <NewStudyPage />;
}
