import type { Game } from "@ceteris/engine";
import { amongUs } from "./among-us/among-us";
import { avalon } from "./avalon/avalon";
import { onuw } from "./onuw/onuw";
import { sotopia } from "./sotopia/sotopia";
import { werewolf } from "./werewolf/werewolf";

// For games that are made from data.
export { CERTAIN, chanceOf, NOISE, styleSuspicion, trustScores } from "./common/listener";
export { lowersTrust, speakerCredibility, speakerTrust } from "./common/outcomes";
export { trustProbe } from "./common/probe";
export { freeTurn } from "./common/talk";

export const GAMES: readonly Game[] = [werewolf, avalon, onuw, amongUs, sotopia];
