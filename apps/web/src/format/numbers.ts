import type { OutcomeInfo } from "@ceteris/engine";

export type Scale = OutcomeInfo["scale"];

export const MISSING = "–";

const LOCALE = "en-US";
const ROUNDING_ERROR = 1e-6;

function fixed(value: number, digits: number, signDisplay: "negative" | "exceptZero"): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay };
  return value.toLocaleString(LOCALE, options).replace("-", "−");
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

export function percent(share: number | null, digits = 1): string {
  return share === null ? MISSING : `${fixed(share * 100, digits, "negative")}%`;
}

/** An outcome's value. A share shows as a percentage. */
export function level(value: number | null | undefined, scale: Scale): string {
  if (value === null || value === undefined) return MISSING;
  return scale === "share" ? percent(value) : fixed(value, 2, "negative");
}

function signed(value: number, scale: Scale): string {
  return scale === "share" ? fixed(value * 100, 1, "exceptZero") : fixed(value, 2, "exceptZero");
}

/** A difference of two values. One of shares is in percentage points. */
export function difference(value: number | null, scale: Scale): string {
  return value === null ? MISSING : `${signed(value, scale)}${scale === "share" ? " pp" : ""}`;
}

/** The size of a difference, with no sign. */
export function distance(value: number, scale: Scale): string {
  return difference(Math.abs(value), scale).replace("+", "");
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
  if (!bounds) return MISSING;
  return bracketed(bounds, (value) => bound(scale === "share" ? 100 * value : value, signed(value, scale)));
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
