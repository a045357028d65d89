import type { Json } from "./form";
import type { Inquiry, Poll } from "./game";
import type { ProbeAnswer, Seat, Transcript } from "./transcript-schema";

type ByTarget<Value> = Record<Seat, Record<string, Value>>;

function fieldsOf<Value>(answer: ByTarget<Json>, type: "number" | "string"): ByTarget<Value> {
  const kept = Object.entries(answer).map(([target, fields]) => [
    target,
    Object.fromEntries(Object.entries(fields).filter(([, value]) => typeof value === type)),
  ]);
  return Object.fromEntries(kept);
}

/** `answer` is null when no valid one came. */
export function probeAnswer({ seat, kind }: Inquiry, position: number, round: number, answer: Json): ProbeAnswer {
  const given = answer as ByTarget<Json> | null;
  const hasText = Object.values(Object.values(given ?? {})[0] ?? {}).some((value) => typeof value === "string");
  if (!given || !hasText) return { position, round, seat, kind, scores: given as ProbeAnswer["scores"] };
  return { position, round, seat, kind, scores: fieldsOf(given, "number"), reasons: fieldsOf(given, "string") };
}

/** The measure that holds the coverage of a reading of `measure`. */
export function coverageOf(measure: string): string {
  return `${measure} coverage`;
}

/** `value` is null when no valid answer came. `coverage` is null for an answer that was sampled. */
export function pollAnswer(
  { seat, measure, about }: Poll,
  position: number,
  round: number,
  { value, coverage }: { value: number | null; coverage: number | null },
): ProbeAnswer {
  const given = {
    ...(value !== null && { [measure]: value }),
    ...(coverage !== null && { [coverageOf(measure)]: coverage }),
  };
  return { position, round, seat, kind: measure, scores: Object.keys(given).length > 0 ? { [about]: given } : null };
}

/** The answers to a round's last probe, if that came after the step at `fork`. */
export function lastProbes({ probes }: Transcript, round: number, fork = -1): ProbeAnswer[] {
  const asked = probes.filter((probe) => probe.round === round && probe.position > fork);
  return asked.filter(({ position }) => position === asked.at(-1)?.position);
}
