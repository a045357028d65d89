/** A change that a faithful rewrite can also make, by saying the same in other words. The judge may clear it. */
export interface Flag {
  kind: "action" | "term" | "dropped" | "added" | "hedge" | "stance";
  /** The word that the judge is pointed to. */
  subject: string;
  /** Why the rewrite is refused if the judge does not clear it. */
  fault: string;
}

export interface RuleFindings {
  /** Each is enough to refuse the rewrite. */
  faults: string[];
  flags: Flag[];
}

export const NOTHING: RuleFindings = { faults: [], flags: [] };

export function settled(flags: Flag[], isBeyondDoubt: boolean): RuleFindings {
  return isBeyondDoubt ? { faults: flags.map(({ fault }) => fault), flags: [] } : { faults: [], flags };
}

export function joined(...all: RuleFindings[]): RuleFindings {
  return { faults: all.flatMap(({ faults }) => faults), flags: all.flatMap(({ flags }) => flags) };
}

export function changeFlags(dropped: readonly string[], added: readonly string[]): Flag[] {
  return [
    ...dropped.map((subject): Flag => ({ kind: "dropped", subject, fault: `It drops ${subject}.` })),
    ...added.map((subject): Flag => ({ kind: "added", subject, fault: `It brings in ${subject}.` })),
  ];
}

/** One that only goes or only comes may be there in other words. Where one goes and another comes, it was replaced. */
export function exchanged(dropped: readonly string[], added: readonly string[]): RuleFindings {
  return settled(changeFlags(dropped, added), dropped.length > 0 && added.length > 0);
}
