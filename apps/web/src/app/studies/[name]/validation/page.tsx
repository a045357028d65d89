import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StudyValidationPage } from "../../../../validation/validation-page";

export const metadata: Metadata = { title: "Validation" };

export default function Page(): ReactNode {
  return <StudyValidationPage />;
}
