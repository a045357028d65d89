import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { GameView } from "./game-view";
import type { Skin } from "./skins/skin";

/** Each rater's scores of the others, at one moment. */
export interface Reading {
  position: number;
  round: number;
  raters: { seat: Seat; scores: Record<Seat, number> }[];
}

export type TrustSource = "ratings" | "probe";

type Heard = Pick<GameView, "seats" | "events" | "probes">;

type Answer = Pick<Reading, "position" | "round"> & Reading["raters"][number];

function answersOf(view: Heard, skin: Skin, source: TrustSource): Answer[] {
  if (source === "ratings") return eventsOf(view.events, "rated");
  return view.probes.map((probe) => {
    const given = Object.entries(probe.scores ?? {}).flatMap(([seat, measures]) => {
      const score = measures[skin.trustMeasure ?? ""];
      return score === undefined ? [] : [{ seat, score }];
    });
    // A reading is about one player, so it has nothing to add up with.
    const isRead = Object.values(probe.scores ?? {}).some((measures) => `${skin.trustMeasure} coverage` in measures);
    const total = given.reduce((sum, { score }) => sum + score, 0);
    const scaled = total > 0 ? given.map(({ seat, score }) => ({ seat, score: (100 * score) / total })) : [];
    return {
      ...probe,
      scores: Object.fromEntries((skin.single && !isRead ? scaled : given).map(({ seat, score }) => [seat, score])),
    };
  });
}

/** Only the trusting camp's scores count: a wolf's rating is its confidence in a guess at a role. */
export function readingsOf(view: Heard, skin: Skin, source: TrustSource): Reading[] {
  const trusting = view.seats.filter(({ camp }) => !skin.trustingCamp || camp === skin.trustingCamp);
  const readings = new Map<number, Reading>();
  for (const { position, round, seat, scores } of answersOf(view, skin, source)) {
    if (!trusting.some((rater) => rater.seat === seat) || Object.keys(scores).length === 0) continue;
    const raters = [...(readings.get(position)?.raters ?? []), { seat, scores }];
    readings.set(position, { position, round, raters });
  }
  return [...readings.values()];
}

export function meanTrust({ raters }: Reading, target: Seat): number | null {
  const scores = raters.flatMap((rater) => rater.scores[target] ?? []);
  return scores.length > 0 ? scores.reduce((sum, score) => sum + score) / scores.length : null;
}

/** The kinds of score that the observer has at any time in the game. */
export function sourcesOf({ events, probes }: GameView, skin: Skin): TrustSource[] {
  return [
    ...(eventsOf(events, "rated").length > 0 ? (["ratings"] as const) : []),
    ...(skin.trustMeasure && probes.length > 0 ? (["probe"] as const) : []),
  ];
}
