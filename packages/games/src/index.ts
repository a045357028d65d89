import type { Game } from "@ceteris/engine";
import { avalon } from "./avalon/avalon";
import { onuw } from "./onuw/onuw";
import { werewolf } from "./werewolf/werewolf";

export const GAMES: readonly Game[] = [werewolf, avalon, onuw];
