import type { OutcomeInfo } from "@ceteris/engine";
import type { Estimated, Verdict } from "@ceteris/experiment";
import { CircleCheck, CircleDashed, CircleDot, CircleSlash, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Tag, type Tone } from "../../../ui";

export const VERDICTS: Record<Verdict["verdict"], [text: string, tone: Tone, icon: LucideIcon]> = {
  found: ["Effect found", "info", CircleCheck],
  small: ["Found, but small", "info", CircleDot],
  ruled_out: ["Ruled out", "good", CircleSlash],
  inconclusive: ["Inconclusive", "plain", CircleDashed],
};

/** An outcome with a caution is biased, so it gets no verdict however small its p. */
export function passesCorrection(effect: Estimated, outcome: OutcomeInfo, level: number): boolean {
  return effect.pHolm !== null && effect.pHolm <= level && !outcome.caution;
}

export function VerdictTag({ verdict }: { verdict: Verdict["verdict"] }): ReactNode {
  const [text, tone, icon] = VERDICTS[verdict];
  return (
    <Tag tone={tone} icon={icon}>
      {text}
    </Tag>
  );
}
