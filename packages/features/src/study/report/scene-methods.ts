// The part of the methods that says what a scene was, where a game's would say how it was played.

import {
  type Ask,
  counted,
  type Duty,
  dutiesIn,
  hasEarlierWords,
  isTrait,
  listenerModelsOf,
  type Scene,
  type StudySpec,
} from "@ceteris/experiment";
import { armName } from "@ceteris/wording";
import type { StudyResult } from "../replies";
import { listed, percent, prose, times } from "./phrases";

function material({ spec, counts }: StudyResult, scene: Scene): string {
  const { items = spec.games } = counts;
  const used = `${items > spec.games ? `the first ${spec.games} of ` : ""}${counted(items, "item")}`;
  const sharing = scene.cluster ? `the field “${scene.cluster}”, or all their words,` : "all their words";
  const turns = scene.turns?.map(
    ({ speaker, say }) => `${speaker} (${say === undefined ? "a model's" : "given"} words)`,
  );
  return prose([
    `The scene had ${used}, in ${counted(counts.games, "cluster")}: items that share ${sharing} are in one cluster.`,
    turns ? `In each, the turns were those of ${listed(turns)}.` : "Each item is a recorded conversation.",
  ]);
}

function treatment({ spec, counts }: StudyResult, scene: Scene): string {
  const { at = scene.conversation ? "last" : "first", treat } = scene;
  const which = at === "each" ? "each" : `the ${at}`;
  const treated = scene.conversation ? `${which} answered message` : `${which} turn`;
  const later = at === "first" && (scene.turns ?? []).filter(({ speaker }) => speaker === treat).length > 1;
  return prose([
    `The treated speaker was ${treat}, and a unit is ${treated} of theirs in an item; there were ${counts.units}.`,
    `Each was replayed ${times(spec.replicates)} for each arm with those words changed, and ${times(spec.controls)} as they stood, in shuffled order.`,
    scene.conversation
      ? "The messages up to the treated one were sent as they were recorded, and no tool was run."
      : "Whatever follows the treated turn was replayed: given words as they stand, and a model's afresh.",
    later && "The speaker's later turns were changed too, except in an arm of the researcher's own wording.",
    traits(spec, "the speaker's earlier words were changed too, and everyone else's were not."),
  ]);
}

function cast(spec: StudySpec, { treat, conversation }: Scene): string {
  const duties = dutiesIn(spec).filter(({ work, part }) => ["answers", "talk"].includes(work) && part !== "judge");
  const listeners = listenerModelsOf(spec) ?? [];
  const named = ({ model, part }: Duty): string => (part === "agents" ? model : `${model} (as ${part})`);
  const own = [...new Set(duties.filter(({ part }) => part !== "listeners").map(named))];
  const whom = conversation ? "the agent that replies" : `every agent but ${treat}`;
  return prose([
    own.length > 0 && `The ${conversation ? "agent was" : "agents were"} run on ${listed(own)}.`,
    listeners.length === 1 && `After the treated words, ${whom} was run on ${listeners[0]}.`,
    listeners.length > 1 &&
      `After the treated words, ${whom} was run on ${listed(listeners)} in turn, on the same words and the same rewrites.`,
  ]);
}

function sourceOf([name, { of = [], question, judge, tool, choices = {} }]: [string, Ask]): string {
  if (tool !== undefined) return `The outcome ${name} is whether the next reply calls the tool ${tool}.`;
  const asked = [of].flat();
  const worth = Object.entries(choices).map(([choice, value]) => `${choice} = ${value}`);
  const source = judge
    ? `the judge's answer to “${judge}”`
    : question
      ? `the ${asked.length > 1 ? "mean " : ""}answer of ${listed(asked) || "the agent"}, in private, to “${question}”`
      : "the choice that the next reply begins with";
  return `The outcome ${name} is ${source} (${worth.join(", ")}).`;
}

function positiveControl({ positiveControl: share }: StudySpec, { positiveControl: control }: Scene): string {
  if (!control) return "The scene had no positive control, so it could find effects but rule none out.";
  const { prefix, suffix, say, lowers, raises } = control;
  const changes = [
    say && `replaced by “${say}”`,
    prefix && `preceded by “${prefix}”`,
    suffix && `followed by “${suffix}”`,
  ];
  const units = share < 1 ? `a random ${percent(share)}% of the units` : "every unit";
  return `As a positive control, ${units} had one more replay, with the treated words ${listed(changes.flatMap((change) => change || []))}, which had to ${lowers ? "lower" : "raise"} ${lowers ?? raises}.`;
}

export function sceneDesign(result: StudyResult, scene: Scene): string {
  const { spec } = result;
  return prose([
    material(result, scene),
    treatment(result, scene),
    cast(spec, scene),
    ...Object.entries(scene.ask).map(sourceOf),
    Object.values(scene.ask).some(({ judge }) => judge) &&
      `The judge, ${spec.models.judge}, read the control's wording of the treated speaker in every arm, and then what followed in that arm.`,
    positiveControl(spec, scene),
  ]);
}

/** Whether a model writes any turn or reply, which is sampled even where the answers are read. */
export function hasSpeech({ turns = [], conversation, ask }: Scene, reads: boolean): boolean {
  if (!conversation) return turns.some(({ say }) => say === undefined);
  return Object.values(ask).some(({ judge, tool, question }) => judge || tool || (!reads && !question));
}

/** Says in which arms the wording was a trait, if in any. */
export function traits(spec: StudySpec, clause: string): string | false {
  const names = spec.arms.filter((arm) => isTrait(arm, spec)).map(armName);
  if (names.length === 0 || !hasEarlierWords(spec)) return false;
  return names.length < spec.arms.length
    ? `In ${listed(names)}, ${clause}`
    : clause.charAt(0).toUpperCase() + clause.slice(1);
}
