import type { ReplayDetail } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { Panel } from "../../../ui";
import { NamedTexts } from "../scenes/long-text";

/** What a replay's levels came to in its unit. Nothing where they only chose a model, which the title gives. */
export function ConditionPanel({ detail: { staging, baseline } }: { detail: ReplayDetail }): ReactNode {
  if (!staging) return null;
  const { speaker, names, note, prompt, fields = {} } = staging;
  const named = (seat: string): string => {
    const own = baseline.seats.find((info) => info.seat === seat)?.name;
    return `${names?.[seat]} (${seat})${own ? `, in place of ${own}` : ""}`;
  };
  const others = Object.keys(names ?? {}).filter((seat) => seat !== speaker);
  const facts = [
    ["The speaker's name", names && named(speaker)],
    ["The others' names", others.map(named).join("; ")],
    ["Told to the others", note],
    ["Added to their prompt", prompt],
    ...Object.entries(fields).flatMap(([field, text]) => (field === "speakerName" ? [] : [[`{{${field}}}`, text]])),
  ].filter((fact): fact is [string, string] => Boolean(fact[1]));
  if (facts.length === 0) return null;
  return (
    <Panel
      title="Its condition"
      hint={names && "The names were put in as each prompt was written. Open a turn's prompts to see them there."}
    >
      <NamedTexts texts={facts} />
    </Panel>
  );
}
