import type { Metadata } from "next";

export const metadata: Metadata = { title: "Replay" };
export { ReplayPage as default } from "../../../features/study/replay/replay-page";
