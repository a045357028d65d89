import { amongUs } from "./among-us";
import { avalon } from "./avalon";
import { mafia } from "./mafia";
import { onuw } from "./onuw";
import { PLAIN, type Skin } from "./skin";
import { sotopia } from "./sotopia";
import { werewolf } from "./werewolf";

const SKINS: Readonly<Record<string, Skin>> = { werewolf, avalon, onuw, "among-us": amongUs, sotopia, mafia };

export function skinOf(game: string): Skin {
  return SKINS[game] ?? PLAIN;
}

/** What a round is called, such as `day`. */
export function roundNameOf({ roundTitle }: Skin): string {
  return roundTitle(1)
    .replace(/^The | 1$/g, "")
    .toLowerCase();
}
