import type { Game } from "@ceteris/engine";
import { werewolf } from "./werewolf/werewolf";

export const GAMES: readonly Game[] = [werewolf];
