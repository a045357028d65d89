import type { CallEstimate } from "@ceteris/experiment";
import type { FollowUpEstimate, Spend } from "@ceteris/runner";
import { count, dollars } from "./format";

/** What a run cost, with what it may have cost besides, and what its follow-ups did. */
export function describeSpend({ costUsd, possibleUsd, ownUsd, apartUsd }: Spend): string {
  const followUps = costUsd !== null && ownUsd !== null ? costUsd - ownUsd : 0;
  return [
    dollars(costUsd),
    followUps > 0 && ` (${dollars(followUps)} of it on follow-ups)`,
    possibleUsd && `, and up to ${dollars(possibleUsd)} more for calls that got no reply`,
    apartUsd > 0 && `, besides ${dollars(apartUsd)} on follow-ups with their own budgets`,
  ]
    .filter(Boolean)
    .join("");
}

export function describeCalls({ calls, costUsd, shared }: CallEstimate & Partial<FollowUpEstimate>): string {
  const left = shared ? ` The budget of ${shared.name} has ${dollars(shared.leftUsd)} left.` : "";
  return `About ${count(calls)} model calls, ${dollars(costUsd)}. Retries and reasoning add to that.${left}`;
}
