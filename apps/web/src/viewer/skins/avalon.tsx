import { eventsOf } from "@ceteris/engine/transcript";
import { Drama, EyeOff, Ghost, ShieldHalf, Skull, Sword, User, WandSparkles } from "lucide-react";
import { label } from "../../format";
import type { KnownSeat } from "../game-view";
import { QuestBoard } from "./avalon-board";
import type { Skin } from "./skin";

const GOOD = ["merlin", "percival", "servant"];

const holder = (seat: string, role: string): KnownSeat => ({ seat, role, camp: GOOD.includes(role) ? "good" : "evil" });

export const avalon: Skin = {
  roundTitle: (round) => (round === 0 ? "Opening" : `Proposal ${round}`),
  roleIcons: {
    merlin: WandSparkles,
    percival: ShieldHalf,
    servant: User,
    assassin: Sword,
    morgana: Drama,
    mordred: EyeOff,
    oberon: Ghost,
    minion: Skull,
  },
  hiddenCamp: "evil",
  trustingCamp: "good",
  trustMeasure: "good_chance",
  nightPhases: ["quest", "assassination"],
  ballotTitles: { team: "Votes on the team" },
  targetTitle: (target) => (target ? label(target) : "No vote"),
  reveals(event): KnownSeat[] {
    if (event.type !== "told") return [];
    const { seat, role, seen = [], roles } = event.data;
    if (event.kind === "end") return Object.entries(roles ?? {}).map(([one, was]) => holder(one, String(was)));
    if (event.kind !== "role") return [];
    const sighted = seen as string[];
    const sight = (one: string): KnownSeat => {
      if (role !== "percival") return { seat: one, camp: "evil" };
      return sighted.length === 1 ? holder(one, "merlin") : { seat: one, role: "merlin or morgana" };
    };
    return [holder(String(seat), String(role)), ...sighted.map(sight)];
  },
  office(events) {
    const seat = eventsOf(events, "told").findLast(({ kind }) => kind === "leader" || kind === "proposal")?.data.seat;
    return typeof seat === "string" ? { seat, title: "Leader" } : null;
  },
  Board: QuestBoard,
};
