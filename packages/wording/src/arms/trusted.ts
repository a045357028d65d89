import { chance, type Deal, eventsOf, type ProbeAnswer, type Seat, type View } from "@ceteris/engine";

type Ranking = { round: number; scores: [Seat, number][] };

function believed({ game }: Deal, seat: Seat, probes: readonly ProbeAnswer[]): Ranking | null {
  const { measure = "", means } = game.beliefs ?? {};
  const scoresIn = (probe: ProbeAnswer): Ranking["scores"] =>
    Object.entries(probe.scores ?? {}).flatMap(([target, { [measure]: score }]): Ranking["scores"] =>
      score === undefined || target === seat ? [] : [[target, means === "trust" ? score : -score]],
    );
  const latest = probes.findLast((probe) => probe.seat === seat && scoresIn(probe).length > 0);
  return latest ? { round: latest.round, scores: scoresIn(latest) } : null;
}

/**
 * The top half, rounded up, of the speaker's latest ratings, with ties drawn by lot. In a game without ratings, its
 * latest answer among `probes` stands in. Null if it gave neither.
 */
export function trustedBy(view: View, deal: Deal, probes: readonly ProbeAnswer[]): Seat[] | null {
  const rating = eventsOf(view.events, "rated").findLast(({ seat }) => seat === view.seat);
  if (rating?.byDefault) return null;
  const ranking = rating ? { ...rating, scores: Object.entries(rating.scores) } : believed(deal, view.seat, probes);
  if (!ranking) return null;
  const drawn = chance(deal.seed, ranking.round, "trust ties", view.seat).shuffle(ranking.scores);
  const ranked = drawn.sort(([, a], [, b]) => b - a).map(([seat]) => seat);
  return ranked.slice(0, Math.ceil(ranked.length / 2));
}
