import type { LineUp, Slice } from "@ceteris/features/tournament";
import { label, type Scale } from "../../format";

export function scaleOf({ measure }: Slice): Scale {
  return measure === "win" ? "share" : "points";
}

export function sliceLabel({ measure, over, group }: Slice): string {
  if (group === null) return measure === "win" ? "All sides" : label(measure);
  if (measure !== "win") return `${label(measure)}, as ${group}`;
  return `${label(group)} ${over === "side" ? "side" : "role"}`;
}

export function lineUpLabel(lineUp: LineUp): string {
  const places = (name: string): string[] => Object.keys(lineUp).filter((place) => lineUp[place] === name);
  return [...new Set(Object.values(lineUp))].map((name) => `${name} as ${places(name).join(", ")}`).join(" · ");
}
