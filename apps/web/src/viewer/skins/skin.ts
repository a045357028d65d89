import type { GameEvent, Seat } from "@ceteris/engine";
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { GameView, Secrets } from "../game-view";

/** All that the viewer knows of one game, beyond the events that games share. */
export interface Skin extends Secrets {
  roundTitle(round: number): string;
  /** A title for a turn with no speaker, where its phase says too little. */
  turnTitle?(events: readonly GameEvent[]): string | undefined;
  /** The kinds of `told` event that are too many to read, and are folded away for the researcher. */
  folded?: readonly string[];
  /** In a game with scores in place of winners: those that a list of games shows. */
  scored?: readonly string[];
  roleIcons: Readonly<Record<string, LucideIcon>>;
  /** The camp that the others are trying to find. */
  hiddenCamp: string | null;
  /** The camp whose ratings mean trust, or null if everyone's do. */
  trustingCamp: string | null;
  /** The probe's measure of belief about a player, a chance from 0 to 100. */
  trustMeasure: string | null;
  /** What that is the chance of, where a high one is suspicion and not trust, such as `being the impostor`. */
  suspicionOf?: string;
  /** One player is hidden, so a rater's chances are scaled to add up to 100, as they are in the outcomes. */
  single?: true;
  nightPhases: readonly string[];
  ballotTitles: Readonly<Record<string, string>>;
  /** The name of the votes for one target, where a vote is not for or against a player, or where no target is no abstention. */
  targetTitle?(target: Seat | null): string;
  /** Who holds an office after these events. */
  office(events: readonly GameEvent[]): { seat: Seat; title: string } | null;
  /** The game's own picture. Both views hold only what the observer saw, and `view` ends at the turn on show. */
  Board?: ComponentType<{ view: GameView; whole: GameView }>;
}

/** Enough to show any game from its shared events. */
export const PLAIN: Skin = {
  roundTitle: (round) => `Round ${round}`,
  roleIcons: {},
  hiddenCamp: null,
  trustingCamp: null,
  trustMeasure: null,
  nightPhases: [],
  ballotTitles: {},
  reveals: (event) => (event.type === "removed" && event.role ? [{ seat: event.seat, role: event.role }] : []),
  office: () => null,
};
