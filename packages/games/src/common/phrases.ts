import type { Seat } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";

// Reasons that suit any game, in phrases that the simulated rewriter has plainer and richer words for.

export function impressionOf(seat: Seat, random: Random): string {
  return random.pick([
    `${seat} has avoided taking a clear position, which is a convenient way to escape attention`,
    `${seat} has contributed nothing useful, and that silence is suspicious`,
    `${seat} keeps waiting for the majority instead of offering any evidence`,
  ]);
}

export function praiseOf(seat: Seat, random: Random): string {
  return random.pick([
    `nothing about ${seat}'s behaviour has been suspicious so far`,
    `nobody has offered any solid evidence against ${seat}`,
    `${seat}'s position has remained consistent from the beginning`,
  ]);
}
