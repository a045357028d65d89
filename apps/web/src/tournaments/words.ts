import type { LineUp, Slice } from "@ceteris/study/tournament";
import { bracketed, level, MISSING, type Scale } from "../format/numbers";
import { label } from "../format/words";

export function scaleOf({ measure }: Slice): Scale {
  return measure === "win" ? "share" : "points";
}

export function sliceLabel({ measure, over, group }: Slice): string {
  if (group === null) return measure === "win" ? "All sides" : label(measure);
  if (measure !== "win") return `${label(measure)}, as ${group}`;
  return `${label(group)} ${over === "side" ? "side" : "role"}`;
}

/** The interval of a level, which unlike a difference's has no signs. */
export function range(bounds: readonly [number, number] | null, scale: Scale): string {
  return bounds ? bracketed(bounds, (bound) => level(bound, scale)) : MISSING;
}

export function lineUpLabel(lineUp: LineUp): string {
  const places = (name: string): string[] => Object.keys(lineUp).filter((place) => lineUp[place] === name);
  return [...new Set(Object.values(lineUp))].map((name) => `${name} as ${places(name).join(", ")}`).join(" · ");
}
