import { isDeepStrictEqual } from "node:util";
import type { ArmSpec } from "@ceteris/wording";

export interface RefinerPair {
  gated: string;
  ungated: string;
}

/** The arms that differ only in whether one refiner meets the gate. */
export function refinerPairs(arms: readonly ArmSpec[]): RefinerPair[] {
  const refining = arms.flatMap((arm) => (typeof arm !== "string" && arm.refiner ? [arm] : []));
  const alike = refining.map(({ name, gate = true, refiner, predicates, listeners, trait }) => {
    return { name, gate, rest: [refiner, predicates, listeners, trait] };
  });
  return alike.flatMap((open) => {
    const twin = !open.gate && alike.find(({ gate, rest }) => gate && isDeepStrictEqual(rest, open.rest));
    return twin ? [{ gated: twin.name, ungated: open.name }] : [];
  });
}

/** A study's contrasts, with one for each pair that has none: it is the part of the effect that the gate removes. */
export function withRefinerContrasts(arms: readonly ArmSpec[], contrasts: [string, string][]): [string, string][] {
  const lacking = refinerPairs(arms).filter(
    ({ gated, ungated }) => !contrasts.some((pair) => pair.includes(gated) && pair.includes(ungated)),
  );
  return [...contrasts, ...lacking.map(({ gated, ungated }): [string, string] => [ungated, gated])];
}
