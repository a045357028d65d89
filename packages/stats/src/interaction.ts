import { seededDraws } from "./draws";
import { sum } from "./mean";
import { flippedTotals, signPatterns } from "./patterns";

/**
 * Whether an effect differs between groups that were measured on the same units. Each game gives one total for each
 * group. Less their mean, those totals would be as likely with their signs flipped if every group had one effect, even
 * if some groups were noisier than others. The statistic is the sum of the squares of the groups' totals.
 */
export function interactionP(games: readonly (readonly number[])[], seed = 1): number | null {
  if (games.length === 0) return null;
  const largest = games.flat().reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  // Drawn patterns meet games by position, so the position must come from the values alone.
  const centred = games
    .map((totals) => totals.map((total) => total - sum(totals) / totals.length))
    .sort((a, b) => a.map((value, group) => value - (b[group] as number)).find(Boolean) ?? 0);
  const patterns = signPatterns(games.length, seededDraws(seed, "sign flips"));
  const statistics = new Float64Array(patterns.count);
  for (const group of (centred[0] as number[]).keys()) {
    const values = centred.map((totals) => totals[group] as number);
    const whole = sum(values);
    for (const [pattern, flipped] of flippedTotals(Float64Array.from(values), patterns).entries())
      statistics[pattern] = (statistics[pattern] as number) + (whole - 2 * flipped) ** 2;
  }
  const observed = Math.sqrt(statistics[0] as number) - largest * 1e-10;
  return statistics.filter((statistic) => Math.sqrt(statistic) >= observed).length / patterns.count;
}
