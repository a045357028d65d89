import type { Metadata } from "next";

export const metadata: Metadata = { title: "New study" };
export { NewStudyPage as default } from "../../features/study/launch/new-study-page";
