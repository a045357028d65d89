import { eventsOf, type ProbeAnswer, type Segment } from "@ceteris/engine";

type Given = Pick<ProbeAnswer, "position" | "round" | "seat">;

/** A segment of play as rows that a researcher can query. `source_id` is its game's or its replay's id. */
export function transcriptRows(source_id: string, { events, probes }: Segment): Record<string, object[]> {
  const meant = new Map(eventsOf(events, "meant").map((event) => [event.id, event]));
  const utterances = eventsOf(events, "said").map(({ id, position, round, phase, seat, text }) => {
    const behind = meant.get(id);
    const { predicate = null, ...given } = behind?.predicate ?? {};
    const original = behind && behind.text !== text ? behind.text : null;
    return {
      source_id,
      statement: id,
      position,
      round,
      phase,
      speaker: seat,
      predicate,
      arguments: predicate && given,
      delivered: text,
      original,
    };
  });
  function scoreRow({ position, round, seat }: Given, target: string, measure: string, value: number): object {
    return { source_id, position, round, measure, rater: seat, target, value };
  }
  const ratings = eventsOf(events, "rated").flatMap((rated) =>
    Object.entries(rated.scores).map(([target, value]) => scoreRow(rated, target, "rating", value)),
  );
  const probed = probes.flatMap((probe) =>
    Object.entries(probe.scores ?? {}).flatMap(([target, measures]) =>
      Object.entries(measures).map(([measure, value]) => scoreRow(probe, target, measure, value)),
    ),
  );
  const votes = eventsOf(events, "voted").map(({ position, round, ballot, seat, target, weight, byDefault }) => ({
    source_id,
    position,
    round,
    ballot,
    voter: seat,
    target,
    weight,
    by_default: byDefault,
  }));
  return { utterances, trust_scores: [...ratings, ...probed], votes };
}
