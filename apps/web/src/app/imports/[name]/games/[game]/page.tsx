import type { Metadata } from "next";

export const metadata: Metadata = { title: "Game" };
export { ImportedGamePage as default } from "../../../../../features/import/game-page";
