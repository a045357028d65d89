import type { Random } from "@ceteris/stats";

const REASON = /,? (?:because|since|given that) (.+?)\.?$/;

/** How often a simulated rewriter drops the reason, so that retries and fallbacks happen with no key too. */
const SLIP_RATE = 0.1;

export function reasonsIn(text: string): string[] {
  const reason = REASON.exec(text)?.[1];
  return reason ? [reason] : [];
}

export function withoutReason(text: string): string {
  return text.replace(REASON, ".");
}

export function sometimesSlip(text: string, random: Random): string {
  return random.float() < SLIP_RATE ? withoutReason(text) : text;
}
