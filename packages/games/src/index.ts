import type { Game } from "@ceteris/engine";
import { amongUs } from "./among-us/among-us";
import { avalon } from "./avalon/avalon";
import { onuw } from "./onuw/onuw";
import { sotopia } from "./sotopia/sotopia";
import { werewolf } from "./werewolf/werewolf";

export const GAMES: readonly Game[] = [werewolf, avalon, onuw, amongUs, sotopia];
