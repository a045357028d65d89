import type { Deal } from "@ceteris/engine";
import { type Cast, castOf } from "../cast";
import { dealOf } from "../plan";
import type { PlaySpec } from "../spec";

export type TournamentSpec = PlaySpec;

export function tableOf(spec: TournamentSpec, number: number): { deal: Deal; cast: Cast } {
  return { deal: dealOf(spec, number), cast: castOf(spec) };
}
