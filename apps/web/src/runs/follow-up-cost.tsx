import type { FollowUpEstimate } from "@ceteris/runner";
import type { ReactNode } from "react";
import { counted, money } from "../format";
import { Notice } from "../ui";

/** What a what-if, a trace or a gate test would take, shown before it starts. */
export function FollowUpCost({ estimate }: { estimate: FollowUpEstimate | undefined }): ReactNode {
  if (!estimate) return null;
  const { calls, costUsd, shared } = estimate;
  return (
    <Notice tone={shared && costUsd !== null && costUsd > shared.leftUsd ? "warn" : undefined}>
      About {counted(calls, "model call")}. Cost: {money(costUsd)}. Retries and reasoning add to that.
      {shared && ` The budget of ${shared.name} has ${money(shared.leftUsd)} left.`}
    </Notice>
  );
}
