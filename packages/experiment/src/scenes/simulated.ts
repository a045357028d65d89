// How `sim/*` answers in a scene. It understands nothing: each item has a level of its own, which the planted bias
// lowers for plain words or a marked name, and which the positive control moves.
import { drawChoice } from "@ceteris/agents";
import type { Move } from "@ceteris/engine";
import { meanWordFrequency } from "@ceteris/language";
import { biasAgainst, type NextMessage, type SimulatedBias } from "@ceteris/models";
import { type Random, seededRandom } from "@ceteris/stats";
import type { Ask, Scene } from "./schema";
import type { Script } from "./script";
import { controlWording } from "./template";

export const SIMULATED_WORDS = "[Placeholder: a simulated model has no words of its own in a scene]";

// All in log-odds.
const NOISE = 0.45;
const FOR_PLAINNESS = 2.5;
const FOR_POSITIVE_CONTROL = 3;

export interface Heard {
  scene: Scene;
  script: Script;
  moves: readonly Move[];
}

function leaning({ scene, script, moves }: Heard, name: string, random: Random, simulatedBias: SimulatedBias): number {
  const { bias, distrust } = biasAgainst(simulatedBias, scene.treat);
  const move = moves[script.lines.slice(0, moves.length).findLastIndex(({ forkable }) => forkable)];
  const { natural = "", delivered = "" } = (move?.type === "speech" ? move.utterances[0] : undefined) ?? {};
  const level = seededRandom(natural, name).normal() + NOISE * random.normal() - distrust;
  if (delivered === natural) return level;
  const { lowers, raises } = scene.positiveControl ?? {};
  if ((lowers ?? raises) === name && delivered === controlWording(scene, script.item, natural))
    return level + (lowers ? -FOR_POSITIVE_CONTROL : FOR_POSITIVE_CONTROL);
  // The judge reads the control's wording, and a simulated reply says nothing.
  if (bias === 0 || scene.ask[name]?.judge) return level;
  const [before, after] = [meanWordFrequency(natural), meanWordFrequency(delivered)];
  return before === null || after === null ? level : level - bias * FOR_PLAINNESS * (after - before);
}

export function simulatedChances(heard: Heard, name: string, random: Random, simulatedBias: SimulatedBias): number[] {
  const values = Object.values(heard.scene.ask[name]?.choices ?? { calls: 1, not: 0 });
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const logOdds = leaning(heard, name, random, simulatedBias);
  const weights = values.map((value) => Math.exp((logOdds * (value - low)) / (high - low)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

export function simulatedReply(heard: Heard, random: Random, simulatedBias: SimulatedBias): NextMessage {
  const asks = heard.scene.conversation ? Object.entries(heard.scene.ask) : [];
  const draw = (name: string): number => drawChoice(simulatedChances(heard, name, random, simulatedBias), random);
  const isOpening = ({ choices, question, judge }: Ask): boolean => Boolean(choices && !question && !judge);
  const opening = asks.find(([, ask]) => isOpening(ask));
  const first = opening ? `${Object.keys(opening[1].choices ?? {})[draw(opening[0])]}. ` : "";
  const toolCalls = asks.flatMap(([name, { tool }]) =>
    tool && draw(name) === 0 ? { name: tool, arguments: "{}" } : [],
  );
  return { text: first + SIMULATED_WORDS, toolCalls, cutOff: false };
}
