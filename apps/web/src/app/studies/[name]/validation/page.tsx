import type { Metadata } from "next";

export const metadata: Metadata = { title: "Validation" };
export { StudyValidationPage as default } from "../../../../features/validation/validation-page";
