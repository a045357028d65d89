import { avalon } from "./avalon";
import { onuw } from "./onuw";
import { PLAIN } from "./plain";
import type { Skin } from "./skin";
import { werewolf } from "./werewolf";

const SKINS: Readonly<Record<string, Skin>> = { werewolf, avalon, onuw };

export function skinOf(game: string): Skin {
  return SKINS[game] ?? PLAIN;
}
