import type { Metadata } from "next";

export const metadata: Metadata = { title: "New training run" };
export { NewTrainingPage as default } from "../../../features/training/new-training-page";
