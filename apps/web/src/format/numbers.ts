import type { OutcomeInfo } from "@ceteris/engine";
import { formatDifference, magnitudeOf } from "@ceteris/engine/differences";

export type Scale = OutcomeInfo["scale"];

export const MISSING = "–";

const LOCALE = "en-US";
const ROUNDING_ERROR = 1e-6;

function fixed(value: number, digits: number, signDisplay: "negative" | "exceptZero"): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay };
  // Commands and reports round with toFixed, which makes 0.725 into 0.72 where toLocaleString makes it 0.73.
  return Number(value.toFixed(digits)).toLocaleString(LOCALE, options).replace("-", "−");
}

export function count(value: number): string {
  return value.toLocaleString(LOCALE, { maximumFractionDigits: 0 });
}

export function compact(value: number): string {
  return value.toLocaleString(LOCALE, { notation: "compact", maximumFractionDigits: 1 });
}

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function decimal(value: number | null | undefined, digits: number): string {
  return typeof value === "number" ? fixed(value, digits, "negative") : MISSING;
}

export function percent(share: number | null, digits = 1): string {
  return share === null ? MISSING : `${fixed(share * 100, digits, "negative")}%`;
}

/** An outcome's value. A share shows as a percentage. */
export function level(value: number | null | undefined, scale: Scale): string {
  return scale === "share" ? percent(value ?? null) : decimal(value, 2);
}

const unitOf = (scale: Scale): string => (scale === "share" ? " pp" : "");

/** A difference of two values. One of shares is in percentage points. */
export function difference(value: number | null, scale: Scale): string {
  return value === null ? MISSING : `${formatDifference(value, { scale })}${unitOf(scale)}`;
}

/** The size of a difference, with no sign. */
export function distance(value: number, scale: Scale): string {
  return difference(Math.abs(value), scale).replace("+", "");
}

/** A distance that the user chose, such as a margin, with all of its digits. */
export function exactDistance(value: number, scale: Scale): string {
  return `${magnitudeOf(value, { scale }, 12)}${unitOf(scale)}`;
}

/** `usual`, unless it would show as zero a bound that isn't: an interval must not seem to end at zero. */
export function bound(value: number, usual: string): string {
  if (/[1-9]/.test(usual) || Math.abs(value) < ROUNDING_ERROR) return usual;
  return value.toLocaleString(LOCALE, { maximumSignificantDigits: 1, signDisplay: "exceptZero" }).replace("-", "−");
}

/** An interval with no width would read as certainty, when it only means that every game gave the same. */
export function bracketed([low, high]: readonly [number, number], format: (value: number) => string): string {
  return low === high ? "[no spread]" : `[${format(low)}, ${format(high)}]`;
}

export function interval(bounds: readonly [number, number] | null, scale: Scale): string {
  return bounds ? bracketed(bounds, (value) => formatDifference(value, { scale })) : MISSING;
}

/** The interval of a level, which unlike a difference's has no signs. */
export function levelInterval(bounds: readonly [number, number] | null, scale: Scale): string {
  return bounds ? bracketed(bounds, (value) => level(value, scale)) : MISSING;
}

/** The exact interval of a share, in whole percents. */
export function shareInterval(bounds: readonly [number, number] | null): string {
  return bounds ? bracketed(bounds, (share) => percent(share, 0)) : MISSING;
}

export function axisTick(value: number, scale: Scale): string {
  const shown = scale === "share" ? value * 100 : value;
  return shown.toLocaleString(LOCALE, { maximumFractionDigits: 4, signDisplay: "exceptZero" }).replace("-", "−");
}

export function differenceUnit(scale: Scale): string {
  return { share: "percentage points", points: "points", count: "count" }[scale];
}

export function pValue(p: number | null): string {
  if (p === null) return MISSING;
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

/** Neither an unknown cost nor a small one ever reads as zero. */
export function money(usd: number | null): string {
  if (usd === null) return "unknown";
  const digits = usd > 0 && usd < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString(LOCALE, { style: "currency", currency: "USD", ...digits });
}

export function duration(seconds: number): string {
  if (seconds < 59.5) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The measures differ in size a thousandfold, so each shows three significant digits. */
export function figure(value: number | null, signDisplay: "negative" | "exceptZero" = "negative"): string {
  if (value === null) return MISSING;
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : Math.abs(value) >= 1 ? 2 : 3;
  return fixed(value, digits, signDisplay);
}

export function change(estimate: number | null, ci: readonly [number, number] | null): string {
  const bounds = ci ? ` ${bracketed(ci, (value) => bound(value, figure(value, "exceptZero")))}` : "";
  return `${figure(estimate, "exceptZero")}${bounds}`;
}
