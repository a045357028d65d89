import type { Metadata } from "next";

export const metadata: Metadata = { title: "Baseline" };
export { GamePage as default } from "../../../../../features/study/games/game-page";
