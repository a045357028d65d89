import { bound, bracketed, MISSING } from "../format/numbers";

/** The measures differ in size a thousandfold, so each shows three significant digits. */
export function figure(value: number | null, signDisplay: "negative" | "exceptZero" = "negative"): string {
  if (value === null) return MISSING;
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : Math.abs(value) >= 1 ? 2 : 3;
  return value
    .toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay })
    .replace("-", "−");
}

export function change(estimate: number | null, ci: readonly [number, number] | null): string {
  const bounds = ci ? ` ${bracketed(ci, (value) => bound(value, figure(value, "exceptZero")))}` : "";
  return `${figure(estimate, "exceptZero")}${bounds}`;
}
