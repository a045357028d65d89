// What rows of results are called, in a terminal and in a report.
import { contrastName, type Subject, type Verdict } from "@ceteris/experiment";

export const VERDICTS: Record<Verdict["verdict"], string> = {
  found: "found",
  small: "found, but small",
  ruled_out: "ruled out",
  inconclusive: "inconclusive",
};

/** Such as "prompt = warned", or for a moderation "prompt: warned - plain". */
export function levelsOf({ factor, level = "", reference }: Omit<Subject, "contrast">): string {
  return reference ? `${factor}: ${contrastName([level, reference])}` : `${factor} = ${level}`;
}

export function titleOf(row: Subject): string {
  return [row.contrast, row.model, row.level && levelsOf(row)].filter(Boolean).join(", ");
}
