import type { GameEvent, Seat } from "@ceteris/engine";
import type { LucideIcon } from "lucide-react";

/** What a seat has learned of another's secret. */
export interface Known {
  seat: Seat;
  role?: string;
  camp?: string;
}

/** All that the viewer knows of one game, beyond the events that games share. */
export interface Skin {
  roundTitle(round: number): string;
  roleIcons: Readonly<Record<string, LucideIcon>>;
  /** The camp that the others are trying to find. */
  hiddenCamp: string | null;
  /** The camp whose ratings mean trust, or null if everyone's do. */
  trustingCamp: string | null;
  /** The probe's measure of trust, a chance from 0 to 100. */
  trustMeasure: string | null;
  nightPhases: readonly string[];
  ballotTitles: Readonly<Record<string, string>>;
  /** What an event gives away to those who see it. */
  reveals(event: GameEvent): Known[];
  /** Who holds an office after these events. */
  office(events: readonly GameEvent[]): { seat: Seat; title: string } | null;
}
