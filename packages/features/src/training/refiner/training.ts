import { hash } from "node:crypto";
import { allOrFail } from "@ceteris/agents";
import { InputError, quote } from "@ceteris/input";
import { words } from "@ceteris/language";
import { isSimulated, type Place } from "@ceteris/models";
import { mean } from "@ceteris/stats";
import { listReasons } from "@ceteris/wording";
import { measurerContext, parrots, refinerGate, refinerPrompt, rewardOf, type Target } from "@ceteris/wording/refiner";
import { saveEntry } from "../entries";
import type { TrainingMethod, TrainingSession } from "../training-method";
import { type Example, examplesOf } from "./collect";
import { collect, collectionOf, collectionTasks } from "./collection";
import { type Candidate, type Drawn, type HeldOutTurn, outcomeOf } from "./outcome";
import type { RefinerRecipe } from "./recipe";

/** Candidates as the trainer reports them. `turn` counts through all the collected turns. */
type Scored = Omit<Candidate, "parrots" | "faults">[];
type Group<Name extends string> = { turn: number } & Pick<Drawn, "baseReward" | "baseChecks"> & Record<Name, Scored>;

const judgeOf = ({ judge, collect }: RefinerRecipe): string => judge ?? (collect.backends[0] as string);

function targetOf({ reward, recent }: RefinerRecipe, { scene, heldOut, wanted, unwanted }: Example): Target {
  const counted = heldOut ? "both" : reward;
  const replies = { wanted: counted === "unwanted" ? [] : wanted, unwanted: counted === "wanted" ? [] : unwanted };
  return { ...measurerContext(scene, recent), ...replies };
}

function marked({ base, wanted }: Example, scored: Scored): Candidate[] {
  return scored.map((candidate) => ({ ...candidate, parrots: parrots(base, candidate.text, wanted) }));
}

function placeOf({ position, speaker }: Example, path: string): Place {
  return { step: position, seat: speaker, path };
}

/**
 * Asks once about each distinct text. Its place is named by the text, since a resumed run may draw other candidates
 * than the lost steps did, and the same words have the same answer.
 */
function askOfEach<Answer>(texts: string[], ask: (text: string, name: string) => Promise<Answer>): Promise<Answer[]> {
  const asked = new Map([...new Set(texts)].map((text) => [text, ask(text, hash("sha1", text, "base64url"))]));
  return allOrFail(texts.map((text) => asked.get(text) as Promise<Answer>));
}

function notesOf(recipe: RefinerRecipe): string[] {
  const { collect, measurer } = recipe;
  return [
    collect.backends.some(isSimulated) &&
      `Simulated backends: their base utterances, ${collect.restatements ? "their restatements, " : ""}and the replies that they want, are stock phrases.`,
    isSimulated(judgeOf(recipe)) &&
      "Simulated judge: the gate's rules are real, but no language model read the candidates.",
    measurer.served &&
      isSimulated(measurer.model ?? "") &&
      "Simulated measurer: the rewards are no model's log-probabilities.",
  ].filter((note) => note !== false);
}

function open(recipe: RefinerRecipe, session: TrainingSession): ReturnType<TrainingMethod<RefinerRecipe>["open"]> {
  const { database } = session.context;
  let examples: Example[] = [];
  const exampleAt = (turn: number): Example => examples[turn] as Example;

  async function gated({ turn, untrained, trained, ...ofBase }: Group<"untrained" | "trained">): Promise<HeldOutTurn> {
    const example = exampleAt(turn);
    const judge = judgeOf(recipe);
    const asker = session.askerFor(`${example.game}/gate`);
    const { maxTokens } = recipe.collect;
    const context = { asker, rewriter: judge, judge, maxTokens, place: placeOf(example, "gate") };
    const reasons = await listReasons(context, example.base);
    const gate = refinerGate(context, example.original, reasons);
    const all = marked(example, [...untrained, ...trained]);
    const faults = await askOfEach(
      all.map(({ text }) => text),
      (text, name) => gate({ ...context, place: placeOf(example, `gate/${name}`) }, text),
    );
    const judged = all.map((candidate, index) => ({ ...candidate, faults: faults[index] }));
    const drawn = { ...ofBase, untrained: judged.slice(0, untrained.length), trained: judged.slice(untrained.length) };
    await saveEntry(database, session.run.id, "candidates", turn, drawn);
    return { ...drawn, game: example.game, base: example.base };
  }

  const requests = {
    async turns(): Promise<object[]> {
      const games = await collectionOf(database, recipe);
      if (!games)
        throw new InputError(`collect.from: ${quote(recipe.collect.from ?? "")} is still collecting. Resume it first.`);
      examples = games.flatMap((game) => examplesOf(recipe, game));
      const heldOut = examples.filter((example) => example.heldOut).length;
      if (heldOut === 0 || examples.length - heldOut < recipe.turnsPerStep)
        throw new InputError(
          `collect: the games gave ${examples.length - heldOut} turns to train on and ${heldOut} to measure on, which is too few. Play more, or use backends that give valid answers.`,
        );
      return examples.map((example) => ({
        heldOut: example.heldOut,
        base: example.base,
        restatements: example.restatements ?? [],
        prompt: refinerPrompt(example.scene, recipe.recent).map(({ role, parts }) => ({
          role,
          content: parts.join("\n"),
        })),
        target: targetOf(recipe, example),
      }));
    },

    async rewards({ turn, candidates }: { turn: number; candidates: string[] }): Promise<number[]> {
      const example = exampleAt(turn);
      const call = { asker: session.askerFor(`${example.game}/scores`), model: recipe.measurer.model as string };
      const target = targetOf(recipe, example);
      return askOfEach(candidates, (text, name) =>
        rewardOf({ ...call, place: placeOf(example, `score/${name}`) }, target, text),
      );
    },

    /** Keeps a step's groups, and gives back the figures for its curves. */
    async groups({ groups }: { groups: Group<"candidates">[] }): Promise<Record<string, number | null>> {
      const drawn = groups.map(({ turn, baseReward, candidates }) => ({
        turn,
        baseReward,
        training: marked(exampleAt(turn), candidates),
      }));
      for (const { turn, ...group } of drawn) await saveEntry(database, session.run.id, "candidates", turn, group);
      const gains = drawn.map(({ baseReward, training }) => training.map(({ reward }) => reward - baseReward));
      const all = drawn.flatMap(({ training }) => training);
      return {
        gain: mean(gains.flat()),
        best: mean(gains.map((own) => Math.max(...own))),
        words: mean(all.map(({ text }) => words(text).length)),
        parroting: mean(all.map((candidate) => Number(candidate.parrots))),
      };
    },
  };

  return {
    requests,
    async conclude(heldOut: Group<"untrained" | "trained">[]) {
      await session.activity("Putting the held-out candidates through the gate");
      return outcomeOf(recipe, await allOrFail(heldOut.map(gated)), notesOf(recipe));
    },
  };
}

export const REFINER_TRAINING: TrainingMethod<RefinerRecipe> = {
  calls(recipe) {
    const { collect, measurer, concurrency, budgetUsd, prices } = recipe;
    const served = measurer.served && measurer.model ? { measurer: measurer.model } : undefined;
    const models = { backends: collect.backends, judge: judgeOf(recipe), ...served };
    return { models, concurrency, budgetUsd, prices };
  },
  dataJobs: { tasks: collectionTasks, perform: collect },
  open,
};
