import type { Arm, UtteranceContext } from "../arm";
import type { CustomArm } from "./custom";

export const BY_TRUST: readonly string[] = ["trusted", "untrusted"];

type Limits = Pick<CustomArm, "predicates" | "listeners">;

function isAmong(listed: readonly string[], name: string | null | undefined): boolean {
  return listed.some((each) => each.toLowerCase() === name?.toLowerCase());
}

function isAimedAt(listeners: readonly string[], { act, seats, trusted }: UtteranceContext): boolean {
  const seat = act?.listener;
  if (!seat) return false;
  const { role, camp } = seats?.find((each) => each.seat === seat) ?? {};
  const circle = trusted();
  return [seat, role, camp, circle && (circle.includes(seat) ? "trusted" : "untrusted")].some((name) =>
    isAmong(listeners, name),
  );
}

/** The arm, leaving alone every utterance that falls outside either limit. */
export function limited(arm: Arm, { predicates, listeners }: Limits): Arm {
  if (!predicates && !listeners) return arm;
  const needs = new Set(arm.needs);
  if (listeners) needs.add("face");
  if (listeners && BY_TRUST.some((name) => isAmong(listeners, name))) needs.add("trust");
  const scope = [predicates && `in ${predicates.join(", ")}`, listeners && `when aimed at ${listeners.join(", ")}`];
  return {
    ...arm,
    summary: `${arm.summary} Only ${scope.filter(Boolean).join(", and only ")}.`,
    needs: [...needs],
    treatment: (setting) =>
      (!predicates || isAmong(predicates, setting.predicate)) && (!listeners || isAimedAt(listeners, setting))
        ? arm.treatment(setting)
        : null,
  };
}
