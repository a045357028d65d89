import quickselect from "quickselect";

/** The value that sorting would put at `index`, in a fraction of the time. It reorders the values. */
export function ranked(values: Float64Array, index: number): number {
  quickselect(values as unknown as number[], index);
  return values[index] as number;
}
