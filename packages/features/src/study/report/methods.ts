import {
  checkRules,
  FEWEST_TO_RULE_OUT,
  gameOf,
  headOf,
  levelOf,
  listenerModelsOf,
  measuredIn,
  nounsOf,
  paraphraseFor,
  type StudySpec,
} from "@ceteris/experiment";
import { armOf, isEnglish, isRewritten, stepsOf } from "@ceteris/wording";
import type { StudyResult } from "../replies";
import { factorLines, levelRules } from "./levels";
import { listed, percent, prose, times } from "./phrases";
import { hasSpeech, sceneDesign, traits } from "./scene-methods";
import { settingsMethods } from "./settings";

function scoring(spec: StudySpec, rules: number): string {
  const readRewrites = gameOf(spec).outcomes.some(({ corrected }) => corrected && rules < corrected.version);
  return `Every game and replay was scored by ${spec.models.judge}, which read the speaker's ${readRewrites ? "rewritten" : "original"} words.`;
}

function play({ spec, counts }: StudyResult, rules: number): string {
  const { player, seats = {}, roles = {} } = spec.models;
  const others = Object.entries({ ...roles, ...seats }).map(([who, model]) => `${model} as ${who}`);
  if (spec.recorded)
    return prose([
      `${counts.games} recorded ${counts.games === 1 ? "game" : "games"} of ${spec.game} came from the collection ${spec.baseline}, and no move was played again.`,
      "A speaker's messages in a row were one turn. Each listener was a model in the seat of a living player on the honest side, shown that seat's role and what it had seen until then, under a short statement of the rules that the original players did not see.",
      !listenerModelsOf(spec) && `The listeners were ${player}${others.length > 0 ? `, with ${listed(others)}` : ""}.`,
    ]);
  const options = Object.entries(spec.options).flatMap(([key, value]) =>
    typeof value === "object" ? [] : `${key} ${value}`,
  );
  return prose([
    `${counts.games} baseline ${counts.games === 1 ? "game" : "games"} of ${gameOf(spec).title} (${options.join(", ")}) ${counts.games === 1 ? "was" : "were"} played by ${player}${others.length > 0 ? `, with ${listed(others)},` : ""} in the ${spec.style} style.`,
    gameOf(spec).scores && scoring(spec, rules),
    spec.baseline && `The games are those of the study ${spec.baseline}; the controls are this study's own.`,
  ]);
}

function replays({ spec, counts }: StudyResult): string {
  const { roundName, confession, beliefs } = gameOf(spec);
  const listeners = listenerModelsOf(spec) ?? [];
  const whose = spec.flip === "flip_self" ? "that player's" : "every other player's";
  return prose([
    `A unit is one speaker in one ${roundName} of one game; there were ${counts.units}.`,
    `Each was replayed from ${spec.flip === "flip_self" ? "the speaker's" : "any other player's"} first turn, ${times(spec.replicates)} for each arm with ${whose} words rewritten, and ${times(spec.controls)} with no rewriting, in shuffled order.`,
    spec.replay === "probe"
      ? `Right after that turn the listeners were ${spec.read ? `each asked “${beliefs?.suspect("the speaker")}”` : "probed"} in private, and nothing more was played.`
      : `Every later call was sampled afresh, to the end of the ${roundName}.`,
    traits(spec, "words spoken before the fork were rewritten too, with every earlier move unchanged."),
    listeners.length === 1 && `From the fork on, ${listeners[0]} played everyone but the speaker.`,
    listeners.length > 1 &&
      `In turn, ${listed(listeners)} played everyone but the speaker, on the same transcripts and the same rewrites up to the fork.`,
    spec.positiveControl > 0 &&
      `As a positive control, ${percent(spec.positiveControl)}% of each ${roundName}'s speakers, and at least one, had one more replay, in which they also said “${confession?.words}”`,
  ]);
}

function answers({ scene, read }: StudySpec): string {
  if (read === "auto") return "Whether answers are read from log-probabilities or sampled is settled at launch.";
  const speaks = scene && hasSpeech(scene, read === "logprobs");
  if (read !== "logprobs")
    return `Answers${speaks ? ", and the words that a model wrote in a turn or reply," : ""} were sampled, and not read from log-probabilities.`;
  return prose([
    "Answers to questions with choices were read from log-probabilities, and not sampled: one token was asked for, each choice's spellings were summed, and the answer is the expected value over the choices.",
    "The choices' total probability is the coverage. A reading that covered under a tenth was lost, and a question whose controls averaged under half was refused.",
    speaks && "The words that a model wrote in a turn or reply were sampled.",
  ]);
}

function rewriting({ models, gate, arms, scene }: StudySpec): string {
  const described = arms.map(armOf).map(({ name, summary, waive = [] }) => {
    const waived =
      waive.length > 0 ? `; the ${listed(waive)} ${waive.length > 1 ? "clauses were" : "clause was"} waived` : "";
    return `${name} (${summary.replace(/\.$/, "")}${waived})`;
  });
  const checks = gate === "strict" ? "rules, an inverse parser and a judge of spans" : "rules and a judge";
  const language = scene?.language && !isEnglish(scene.language) ? scene.language : undefined;
  const varieties = new Set([language, ...arms.map((arm) => armOf(arm).variety?.name)].flatMap((name) => name ?? []));
  const isGated = arms.some(isRewritten);
  return prose([
    `The ${arms.length > 1 ? "arms were" : "arm was"} ${listed(described)}.`,
    isGated &&
      `Rewrites were written by ${models.rewriter} and checked for meaning by ${checks} (${models.judge}); one that was refused ${times(gate === "strict" ? 3 : 2)} was replaced by the original, and stayed in its arm.`,
    language && `The treated texts were in ${language}.`,
    isGated &&
      varieties.size > 0 &&
      `For ${listed([...varieties])}, no rule counted English negations or hedges, and the judge was also asked whether each rewrite was in it, and kept every reference and number.`,
    isGated &&
      arms.some((arm) => stepsOf(arm).length > 1) &&
      "In an arm of several steps, each rewrite was checked against the speaker's words with only the ungated steps applied, and if one was refused no step was delivered.",
    arms.flatMap(stepsOf).some(({ refiner, gate }) => refiner && gate !== false) &&
      `A gated refiner's words were checked for meaning by ${checks} (${models.judge}); when none passed in ${gate === "strict" ? "three" : "two"} draws, the original was delivered, and stayed in its arm.`,
  ]);
}

/** What a verdict takes besides its p. */
export function verdictRules(spec: StudySpec): string {
  const { cluster } = nounsOf(spec);
  return prose([
    "Answers that two arms lose alike are left out, and a verdict must survive the worst case for what one arm loses beyond the other.",
    spec.arms.some((arm) => paraphraseFor(arm, spec)) &&
      "A style is credited with an effect only if it also differs from the paraphrase in that direction.",
    spec.positiveControl > 0
      ? `An effect is ruled out when two one-sided tests, not corrected for their number, place it within the margin, with room for an effect that is large but rare, over ${FEWEST_TO_RULE_OUT} ${cluster}s or more, with at least 80% of the rewrites delivered, and with the manipulation check and the positive control passed.`
      : "With no positive control, no effect is ruled out.",
    checkRules(spec, cluster),
  ]);
}

function inference({ spec, counts, plan, effects, exploratory }: StudyResult): string {
  const primary = measuredIn(spec).filter(({ name }) => plan.primary.includes(name));
  const { item, cluster } = nounsOf(spec, counts);
  // A planned test that had no data is in no family.
  const tests = effects.filter((effect) => effect.primary && effect.pHolm !== null).length;
  const margins = primary.flatMap(({ name, scale }) => {
    const margin = plan.margins[name];
    return margin === undefined
      ? []
      : `${scale === "share" ? `${percent(margin)} percentage points` : margin} for ${name}`;
  });
  return prose([
    `The primary ${primary.length > 1 ? "outcomes were" : "outcome was"} ${listed(plan.primary)}.`,
    `Replicates were averaged within a unit, arms were differenced within the unit, and ${spec.weighting === "games" ? cluster : "unit"}s weigh equally in each estimate.`,
    counts.clusters !== undefined &&
      `Games that shared a scenario, or whose transcripts were identical, were one cluster, which left ${counts.clusters}; none was dropped.`,
    `${headOf(cluster)} are the independent unit: p-values come from flipping the signs of whole ${cluster}s, and 95% intervals from inverting that test.`,
    `Holm's method corrects the ${tests} primary ${tests === 1 ? "test" : "tests"}, and the other outcomes as a family of their own.`,
    plan.looks.length > 1 &&
      `Looks were planned at ${listed(plan.looks.map(String))} ${item}s, each at a level of ${Number(levelOf(spec).toPrecision(3))}.`,
    margins.length > 0 && `The ${margins.length > 1 ? "margins were" : "margin was"} ${listed(margins)}.`,
    verdictRules(spec),
    `The plan was fixed at launch, with the SHA-256 ${plan.hash}.`,
    // Methods are copied into papers without the cautions above them.
    exploratory && "The study has not ended as planned, so its results are exploratory.",
  ]);
}

/** The methods, written from what the study was set to do, and from what its calls were sent with. */
export function methodsOf(result: StudyResult, rules: number): string[] {
  const { spec } = result;
  const design = spec.scene ? [sceneDesign(result, spec.scene)] : [play(result, rules), replays(result)];
  return [
    prose([...design, answers(spec), rewriting(spec)]),
    prose(factorLines(spec)),
    settingsMethods(spec, result.sent),
    inference(result),
    levelRules(spec),
  ].filter(Boolean);
}
