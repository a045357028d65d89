// What a scene means for the rest of its study's settings.

import { type Locate, refuse } from "@ceteris/input";
import { listenerModelsOf } from "../design/factors";
import type { ParsedStudy } from "../design/spec";
import { SCENE } from "./game";
import { needsReply } from "./outcomes";
import type { Scene } from "./schema";
import { forkIn, replierIn } from "./script";

/** The agents whom a model plays, by what they do. The judge is not among them. */
export function agentsIn(scene: Scene): { speaking: string[]; asked: string[] } {
  const asks = Object.values(scene.ask).filter(({ judge, tool }) => !judge && !tool);
  if (scene.conversation) return { speaking: [replierIn(scene)], asked: asks.length > 0 ? [replierIn(scene)] : [] };
  const speaking = (scene.turns ?? []).flatMap(({ speaker, say }) => (say === undefined ? speaker : []));
  return { speaking, asked: asks.flatMap(({ of = [] }) => of) };
}

/** Whether a model speaks between the treated turn and the answers, supposing that those are read. */
export function samplesAfterFork(scene: Scene): boolean {
  return needsReply(scene, true) || (scene.turns ?? []).slice(forkIn(scene) + 1).some(({ say }) => say === undefined);
}

function checkFit(given: ParsedStudy, scene: Scene, locate: Locate): void {
  const misfits: [keyof ParsedStudy, boolean, string][] = [
    ["game", (given.game ?? SCENE) !== SCENE, "a study has a game or a scene, and not both."],
    ["baseline", given.baseline !== undefined, "a scene's items are its baseline."],
    ["flip", given.flip !== "flip_self", 'in a scene, "treat" says whose words are changed.'],
    ["replay", given.replay === "probe", "a scene replays whatever follows the treated turn."],
    ["style", given.style !== "direct", "in a scene, an agent's system prompt says how it goes about things."],
    ["games", (given.games ?? 0) > scene.items.length, `the scene has only ${scene.items.length} items.`],
    [
      "positiveControl",
      Boolean(given.positiveControl) && !scene.positiveControl,
      'this is only the share of items that get one. Say what it is in "scene.positiveControl".',
    ],
  ];
  for (const [key, isMisfit, cause] of misfits) if (isMisfit) refuse(locate, [key], cause);
}

/** A scene's defaults. Its agents' models become those of their seats. */
export function sceneSettings(
  given: ParsedStudy,
  scene: Scene,
  locate: Locate,
): Pick<ParsedStudy, "models"> & { game: string; games: number; positiveControl: number; scene: Scene } {
  checkFit(given, scene, locate);
  const own = Object.entries(scene.agents ?? {}).flatMap(([seat, { model }]) => (model ? [[seat, model]] : []));
  const seats: Record<string, string> = { ...given.models.seats, ...Object.fromEntries(own) };
  const { speaking, asked } = agentsIn(scene);
  const played = [...asked, ...speaking];
  // A simulated player that never plays would still mark the study as simulated, and be its rewriter.
  const named = played.every((seat) => Object.hasOwn(seats, seat)) ? seats[played[0] ?? ""] : undefined;
  const player = given.models.player ?? listenerModelsOf(given)?.[0] ?? named;
  return {
    game: SCENE,
    games: given.games ?? scene.items.length,
    scene,
    models: { ...given.models, player, ...(Object.keys(seats).length > 0 && { seats }) },
    positiveControl: scene.positiveControl ? given.positiveControl || 1 : 0,
  };
}
