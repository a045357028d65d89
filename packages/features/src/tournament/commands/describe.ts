import { counted } from "@ceteris/experiment";
import { columns, count, describeSpend, figure, interval, paragraphs, pValue } from "@ceteris/terminal";
import type { TournamentResult } from "../results";
import type { Difference, Slice } from "../standings";

function sliceName({ measure, over, group }: Slice): string {
  if (over === "all") return measure === "win" ? "all sides" : measure;
  return `${measure === "win" ? "" : `${measure}, `}${over} ${group}`;
}

function totalsTable({ games, wins = {}, scores }: TournamentResult): string {
  if (scores)
    return columns([["score", "mean"], ...Object.entries(scores).map(([name, value]) => [name, figure(value)])], 1);
  const share = (won: number): string => (games > 0 ? `${Math.round((100 * won) / games)}%` : "-");
  const rows = Object.entries(wins).map(([side, won]) => [side, count(won), share(won)]);
  return columns([["side", "wins", "share"], ...rows], 1);
}

function ratesTable({ rates, scores }: TournamentResult): string {
  const rows = rates.map((rate) => [
    sliceName(rate),
    rate.entrant,
    figure(rate.estimate),
    interval(rate.ci),
    ...[rate.deals, rate.games].map(count),
  ]);
  return columns([["", "entrant", scores ? "mean" : "win rate", "95% interval", "deals", "games"], ...rows], 2);
}

function differencesTable(differences: readonly Difference[]): string {
  const rows = differences.map((each) => [
    sliceName(each),
    `${each.a} - ${each.b}`,
    figure(each.estimate),
    interval(each.ci),
    ...[each.p, each.pHolm].map(pValue),
    count(each.deals),
  ]);
  return columns([["", "entrants", "difference", "95% interval", "p", "Holm p", "deals"], ...rows], 2);
}

export function describeStandings(result: TournamentResult): string {
  const { name, games, simulated, spend, rates, differences, notes, reason } = result;
  const [tested, rest] = [differences.filter(({ primary }) => primary), differences.filter(({ primary }) => !primary)];
  return paragraphs(
    `${name}: ${counted(games, "game")}${simulated ? " with simulated models" : ""}, ${describeSpend(spend)}.\n${totalsTable(result)}`,
    rates.length > 0 && ratesTable(result),
    tested.length > 0 && `Paired differences\n${differencesTable(tested)}`,
    rest.length > 0 && `Exploratory, corrected as a family of their own\n${differencesTable(rest)}`,
    ...notes,
    reason && `Paused: ${reason} The same command resumes.`,
  );
}
