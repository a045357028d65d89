import { type Form, type Inquiry, record, type Seat } from "@ceteris/engine";
import { others } from "./seats";

const PERCENT: Form = { type: "integer", min: 0, max: 100 };
export const ONE_TO_TEN: Form = { type: "integer", min: 1, max: 10 };

/** Asks `seat` of every other living player: `measure`, a chance from 0 to 100, and `credibility`, from 1 to 10. */
export function trustProbe(
  table: { seats: readonly Seat[]; alive?: readonly Seat[] },
  seat: Seat,
  measure: string,
  question: string,
): Inquiry {
  const keys = others(table.alive ?? table.seats, seat);
  const value = record({ [measure]: PERCENT, credibility: ONE_TO_TEN });
  return { seat, kind: "trust_probe", question, form: { type: "each", keys, among: table.seats, value } };
}
