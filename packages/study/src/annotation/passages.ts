import { CONTROL } from "../spec";
import type { PassagePair } from "../validation/versions";
import type { Item } from "./items";

/** An arm's version of each passage, beside another arm's, or with no such arm beside the passage as it was spoken. */
export function pairedPassages(pairs: readonly PassagePair[], arm: string, beside: string | null): Item[] {
  const versions = (name: string): PassagePair[] => pairs.filter(({ a, b }) => a.arm === name && b.arm === CONTROL);
  const others = beside === null ? null : new Map(versions(beside).map(({ a, b }) => [b.text, a.text]));
  return versions(arm).flatMap(({ game, seat, a, b }) => {
    const other = others ? others.get(b.text) : b.text;
    return other === undefined ? [] : { game, speaker: seat, text: a.text, other, condition: arm };
  });
}
