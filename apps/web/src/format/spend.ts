import type { Spend } from "@ceteris/runner";
import type { Figure } from "../ui/figures";
import { money } from "./numbers";

/** What a run cost, with what it may have cost besides. */
export function billed({ costUsd, possibleUsd }: Spend): string {
  return `${money(costUsd)}${possibleUsd ? `, and up to ${money(possibleUsd)} more` : ""}`;
}

/** A run's cost under `title`, and then each part that is not zero. */
export function spendFigures(title: string, spend: Spend): Figure[] {
  const { costUsd, possibleUsd, budgetUsd, ownUsd, apartUsd, sharedWith } = spend;
  const cap = budgetUsd === null ? "no budget" : `of ${money(budgetUsd)}`;
  const followUps = costUsd !== null && ownUsd !== null ? costUsd - ownUsd : 0;
  const figures: Figure[] = [[title, money(costUsd), sharedWith ? `from the budget of ${sharedWith.name}` : cap]];
  if (possibleUsd) figures.push(["Possibly billed", money(possibleUsd), "at most, for calls with no reply"]);
  if (sharedWith && budgetUsd !== null) figures.push(["Shared budget used", money(sharedWith.usedUsd), cap]);
  if (followUps > 0) figures.push(["Follow-ups", money(followUps), `part of the ${money(costUsd)}`]);
  if (apartUsd > 0) figures.push(["Besides", money(apartUsd), "follow-ups with their own budgets"]);
  return figures;
}
