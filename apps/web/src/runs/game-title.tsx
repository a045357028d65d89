import type { ReactNode } from "react";
import { useApi } from "../api/queries";
import { label } from "../format";

export function useGameTitle(game: string): string {
  return useApi("GET /api/catalog", {}).data?.games.find(({ name }) => name === game)?.title ?? label(game);
}

export function GameTitle({ game }: { game: string }): ReactNode {
  return useGameTitle(game);
}
