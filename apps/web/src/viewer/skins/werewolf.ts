import { eventsOf } from "@ceteris/engine/transcript";
import { BrickWall, Crosshair, Eye, FlaskRound, Ghost, PawPrint, Shield, Skull, Stethoscope, User } from "lucide-react";
import type { KnownSeat } from "../game-view";
import type { Skin } from "./skin";

const holder = (seat: string, role: string): KnownSeat => ({
  seat,
  role,
  camp: role === "werewolf" || role === "possessed" ? "wolves" : "village",
});

/** An imported game's seer or medium learns a role, a side, or only that a player is human, which the possessed is too. */
function found(seat: string, finding: string): KnownSeat[] {
  if (finding === "nothing") return [];
  if (finding === "human") return [{ seat, role: finding }];
  const camp = { villagers: "village", werewolves: "wolves" }[finding];
  return [camp ? { seat, camp } : holder(seat, finding)];
}

export const werewolf: Skin = {
  roundTitle: (round) => (round === 0 ? "Opening" : `Day ${round}`),
  roleIcons: {
    werewolf: PawPrint,
    seer: Eye,
    guard: Shield,
    witch: FlaskRound,
    hunter: Crosshair,
    villager: User,
    // These are only in imported games.
    doctor: Stethoscope,
    bodyguard: Shield,
    medium: Ghost,
    freemason: BrickWall,
    possessed: Skull,
  },
  hiddenCamp: "wolves",
  trustingCamp: "village",
  trustMeasure: "village_chance",
  nightPhases: ["night"],
  ballotTitles: { election: "Votes for sheriff", execution: "Votes to execute", revote: "Revote" },
  reveals(event): KnownSeat[] {
    if (event.type === "removed") return event.role ? [holder(event.seat, event.role)] : [];
    if (event.type === "acted" && event.action === "shoot") return [holder(String(event.seat), "hunter")];
    if (event.type === "acted" && event.action === "divine")
      return found(String(event.target), /, and finds: (\w+)\.$/.exec(event.text)?.[1] ?? "nothing");
    if (event.type !== "told") return [];
    const { seat, role, pack, target, camp } = event.data;
    if (event.kind === "divined") return [{ seat: String(target), camp: String(camp) }];
    if (event.kind === "medium") return found(String(seat), event.text.endsWith("human.") ? "human" : "werewolf");
    if (event.kind === "victim") return [{ seat: String(target), camp: "village" }];
    return event.kind === "role" ? [seat, ...(pack as string[])].map((one) => holder(String(one), String(role))) : [];
  },
  office(events) {
    const seat = eventsOf(events, "told").findLast(({ kind }) => kind === "sheriff")?.data.seat;
    return typeof seat === "string" ? { seat, title: "Sheriff" } : null;
  },
};
