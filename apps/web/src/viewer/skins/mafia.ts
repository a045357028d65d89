import { User, VenetianMask } from "lucide-react";
import type { KnownSeat } from "../game-view";
import { PLAIN, type Skin } from "./skin";

const holder = (seat: unknown, role: unknown): KnownSeat => ({
  seat: String(seat),
  role: String(role),
  camp: role === "mafia" ? "mafia" : "bystanders",
});

/** Mafia is only ever imported. */
export const mafia: Skin = {
  ...PLAIN,
  roundTitle: (round) => (round === 0 ? "Opening" : `Day ${round}`),
  roleIcons: { mafia: VenetianMask, bystander: User },
  hiddenCamp: "mafia",
  nightPhases: ["night"],
  ballotTitles: { execution: "Votes to eliminate" },
  reveals(event): KnownSeat[] {
    if (event.type === "removed") return event.role ? [holder(event.seat, event.role)] : [];
    if (event.type !== "told" || event.kind !== "role") return [];
    return [event.data.seat, ...((event.data.pack ?? []) as string[])].map((seat) => holder(seat, event.data.role));
  },
};
