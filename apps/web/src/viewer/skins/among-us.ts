import { eventsOf } from "@ceteris/engine/transcript";
import { User, VenetianMask } from "lucide-react";
import type { KnownSeat } from "../game-view";
import { AmongUsBoard } from "./among-us-board";
import { PLAIN, type Skin } from "./skin";

const holder = (seat: unknown, role: unknown): KnownSeat => ({
  seat: String(seat),
  role: String(role),
  camp: role === "impostor" ? "impostor" : "crew",
});
const killed = (seat: unknown): KnownSeat => ({ ...holder(seat, "crewmate"), fate: "killed" });

export const amongUs: Skin = {
  ...PLAIN,
  turnTitle(events) {
    const told = eventsOf(events, "told").filter(({ phase }) => phase === "ship");
    if (told.some(({ kind }) => kind === "meeting")) return "Report";
    const tick = told.findLast(({ data }) => "tick" in data)?.data.tick;
    return tick === undefined ? undefined : `Up to tick ${tick}`;
  },
  folded: ["sees", "ship"],
  roleIcons: { impostor: VenetianMask, crewmate: User },
  hiddenCamp: "impostor",
  trustingCamp: "crew",
  trustMeasure: "impostor_chance",
  suspicionOf: "being the impostor",
  single: true,
  ballotTitles: { ejection: "Votes to eject" },
  targetTitle: (target) => (target === "skip" ? "Skip" : (target ?? "No vote")),
  reveals(event): KnownSeat[] {
    if (event.type === "removed") return [holder(event.seat, event.role)];
    if (event.type !== "told") return [];
    const { kind, data } = event;
    if (kind === "role") return [holder(data.seat, data.role)];
    if (kind === "kill") return [holder(data.seat, "impostor"), killed(data.victim)];
    if (kind === "end") return [holder(data.impostor, "impostor")];
    return ((kind === "sees" ? data.bodies : kind === "meeting" ? data.dead : []) as string[]).map(killed);
  },
  Board: AmongUsBoard,
};
