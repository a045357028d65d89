import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { Scene } from "./scene";
import type { Skin } from "./skins/skin";

/** Each rater's scores of the others, at one moment. */
export interface Reading {
  position: number;
  round: number;
  raters: { seat: Seat; scores: Record<Seat, number> }[];
}

export type TrustSource = "ratings" | "probe";

type Answer = Pick<Reading, "position" | "round"> & Reading["raters"][number];

function answersOf(scene: Scene, skin: Skin, source: TrustSource): Answer[] {
  if (source === "ratings") return eventsOf(scene.events, "rated");
  return scene.probes.map((probe) => {
    const scores = Object.entries(probe.scores ?? {}).map(([seat, measures]) => [
      seat,
      measures[skin.trustMeasure ?? ""],
    ]);
    return { ...probe, scores: Object.fromEntries(scores.filter(([, score]) => score !== undefined)) };
  });
}

/** Only the trusting camp's scores count: a wolf's rating is its confidence in a guess at a role. */
export function readingsOf(scene: Scene, skin: Skin, source: TrustSource): Reading[] {
  const trusting = scene.seats.filter(({ camp }) => !skin.trustingCamp || camp === skin.trustingCamp);
  const readings = new Map<number, Reading>();
  for (const { position, round, seat, scores } of answersOf(scene, skin, source)) {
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
