import type { Skin } from "./skin";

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
