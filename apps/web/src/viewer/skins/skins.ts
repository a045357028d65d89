import type { Skin } from "./skin";
import { werewolf } from "./werewolf";

const SKINS: Readonly<Record<string, Skin>> = { werewolf };

/** Enough to show any game from its shared events. */
const PLAIN: Skin = {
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

export function skinOf(game: string): Skin {
  return SKINS[game] ?? PLAIN;
}
