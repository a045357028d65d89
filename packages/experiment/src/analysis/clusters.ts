// A copy is no new evidence, so copies are one cluster, and clusters are what every test takes to be independent.
import { begin, type Game, type Move, type Transcript } from "@ceteris/engine";
import { type GameSpec, gameOf } from "../design/game-of";
import { counted } from "../design/nouns";
import { digestOf, firstOfEach, labelOf } from "../design/sharing";
import type { PlaySpec } from "../design/spec";
import { dealOf } from "../replay/units";

type Played = Pick<Transcript, "seats" | "steps" | "events">;

/** A move without the thoughts behind it. */
function deedOf(move: Move): unknown {
  if (move.type !== "speech") return move.type === "answer" ? [move.answer] : move.type;
  return [move.answer, move.utterances.map(({ predicate, delivered }) => [predicate, delivered])];
}

/** What the seats were dealt, saw and did. Their private ratings, and cards that nobody saw, make no other game. */
function playOf({ seats, steps, events }: Played): string {
  const deeds = steps.map(({ moves }) => Object.entries(moves).map(([seat, move]) => [seat, deedOf(move)]));
  return digestOf([seats, events.filter(({ audience }) => audience.length > 0), deeds]);
}

/** Games that share any of these are copies. Many games open alike, so play counts only once it has ended. */
export function copyKeysOf(game: Pick<Game, "scenarioOf">, transcript: Played, ended: boolean): string[] {
  const scenario = game.scenarioOf?.(transcript).map(labelOf).sort();
  return [...(scenario ? [digestOf(scenario)] : []), ...(ended ? [playOf(transcript)] : [])];
}

export function countClusters(clusters: readonly number[]): number {
  return new Set(clusters).size;
}

/** A unit's name within its cluster. Every game has a `d1-P1`, and those of copies must not be taken for one unit. */
export function unitInCluster(unit: string, game: number, cluster: number): string {
  return game === cluster ? unit : `g${game}-${unit}`;
}

/** The inverse of `unitInCluster`. */
export function unitInGame(unit: string): string {
  return unit.replace(/^g\d+-/, "");
}

/** Says before a launch that a run's first `count` deals hold copies, if they do. */
export function copyNotes(spec: GameSpec & Pick<PlaySpec, "options" | "seed">, count: number, noun = "game"): string[] {
  const game = gameOf(spec);
  const keysAt = (index: number): string[] => {
    const recording = spec.recorded?.items[index];
    if (recording) return copyKeysOf(game, { ...recording, steps: [] }, true);
    return game.scenarioOf ? copyKeysOf(game, begin(dealOf(spec, index + 1)).transcript, false) : [];
  };
  const clusters = countClusters(firstOfEach(Array.from({ length: count }, (_, index) => keysAt(index))));
  if (clusters === count) return [];
  const cause = spec.recorded ? "some are copies" : `${noun}s that share a scenario are one`;
  return [
    `The ${counted(count, noun)} can be at most ${counted(clusters, "cluster")}, since ${cause}. Tests and intervals count clusters.`,
  ];
}
