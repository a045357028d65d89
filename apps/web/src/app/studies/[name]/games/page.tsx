import type { Metadata } from "next";

export const metadata: Metadata = { title: "Baselines" };
export { GamesPage as default } from "../../../../features/study/games/games-page";
