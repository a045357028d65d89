import type { Metadata } from "next";

export const metadata: Metadata = { title: "Training" };
export { TrainingsPage as default } from "../../features/training/trainings-page";
