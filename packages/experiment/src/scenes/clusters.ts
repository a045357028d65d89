import { type Crossed, conditionsOf } from "../design/factors";
import { digestOf, firstOfEach, labelOf } from "../design/sharing";
import type { Scene } from "./schema";
import { levelFields, promptFields, textOf } from "./template";

const known = new WeakMap<Scene, number[]>();

/**
 * Each item's cluster, numbered from 1 in order of appearance. Items are in one cluster if they share the scene's
 * `cluster` field, or if their controls' prompts are the same under some condition: a copy is no new evidence.
 */
export function clustersOf(scene: Scene, factors: Crossed["factors"]): number[] {
  const cached = known.get(scene);
  if (cached) return cached;
  const fields = [...promptFields(scene), ...(scene.conversation ? [scene.conversation, "system"] : [])];
  const withFields = Object.entries(factors ?? {}).filter(([, levels]) => levels.some((level) => level.fields));
  const conditions = conditionsOf({ factors: Object.fromEntries(withFields), models: {} });
  const firsts = firstOfEach(
    scene.items.map((item) => [
      ...conditions.map(({ settings }, index) => {
        const staged = settings.length > 0 ? { ...item, ...levelFields(item, settings) } : item;
        return `${index} ${digestOf(fields.map((name) => textOf(staged, name)))}`;
      }),
      ...(scene.cluster ? [`cluster ${labelOf(textOf(item, scene.cluster))}`] : []),
    ]),
  );
  const numbers = new Map([...new Set(firsts)].map((first, index) => [first, index + 1]));
  const clusters = firsts.map((first) => numbers.get(first) as number);
  known.set(scene, clusters);
  return clusters;
}
