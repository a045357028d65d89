import {
  ArrowLeftRight,
  Beer,
  BrickWall,
  Coffee,
  Crosshair,
  Eye,
  Frown,
  HandCoins,
  PawPrint,
  Skull,
  User,
} from "lucide-react";
import type { KnownSeat } from "../game-view";
import { NightBoard } from "./onuw-board";
import { campOf, nightIn } from "./onuw-night";
import type { Skin } from "./skin";

const holder = (seat: string, role: unknown): KnownSeat => ({ seat, role: String(role), camp: campOf(String(role)) });

export const onuw: Skin = {
  roundTitle: (round) => (round === 0 ? "Night" : "Day"),
  roleIcons: {
    werewolf: PawPrint,
    minion: Skull,
    mason: BrickWall,
    seer: Eye,
    robber: HandCoins,
    troublemaker: ArrowLeftRight,
    drunk: Beer,
    insomniac: Coffee,
    hunter: Crosshair,
    tanner: Frown,
    villager: User,
  },
  dealt: (view) => nightIn(view).dealt,
  hiddenCamp: "wolves",
  // The game itself probes only those who take themselves for the village.
  trustingCamp: null,
  trustMeasure: "village_chance",
  nightPhases: ["night"],
  ballotTitles: { execution: "Votes to kill" },
  targetTitle: (target) => target ?? "No vote",
  reveals(event): KnownSeat[] {
    if (event.type === "removed") return [holder(event.seat, event.role)];
    if (event.type !== "told") return [];
    const { seat, seats, role, cards } = event.data;
    if (event.kind === "role") return [holder(String(seat), role)];
    if (event.kind === "company") return (seats as string[]).map((one) => holder(one, role));
    return Object.entries(cards ?? {}).map(([place, card]) => holder(place, card));
  },
  office: () => null,
  Board: NightBoard,
};
