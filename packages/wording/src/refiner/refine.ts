import { allOrFail } from "@ceteris/agents";
import type { Refinement } from "@ceteris/engine";
import type { Asker, Checked, Place } from "@ceteris/models";
import { measurerContext, type Replies, refinerPrompt } from "./prompts";
import { rewardOf, writeReplies } from "./reward";
import type { Scene } from "./scene";
import type { Refiner } from "./settings";
import { simulatedCandidate } from "./simulated";

/** Refines one utterance of a turn. Its calls are made below `place`, and its candidates come best first. */
export type Refine = (scene: Scene, place: Place) => Promise<Refinement>;

/** One line, without the quotes that the prompt put round the original. The trainer cleans candidates in the same way. */
function spoken(reply: unknown): Checked<string> {
  const line = String(reply)
    .replace(/\s+/g, " ")
    .replace(/^[ "]+|[ "]+$/g, "");
  return line ? { valid: true, value: line } : { valid: false, reason: "The reply was empty." };
}

/** For one turn. `backend` is the speaker's own model, which writes the replies once, and only for a measurer. */
export function refinerOfTurn(asker: Asker, refiner: Refiner, backend: { model: string; maxTokens: number }): Refine {
  const { model, bestOf, measurer, temperature, maxTokens, recent } = refiner;
  let written: Promise<Replies | null> | undefined;

  return async (scene, place) => {
    const at = (segment: string): Place => ({ ...place, path: `${place.path}/${segment}` });
    const messages = refinerPrompt(scene, recent);
    const drawing = Array.from({ length: bestOf }, (_, index) =>
      asker.ask({
        mode: "text",
        place: at(`candidate ${index + 1}`),
        model,
        messages,
        temperature,
        maxTokens,
        kind: "candidate",
        schema: () => ({}),
        check: spoken,
        simulate: (random) => simulatedCandidate(scene, random),
      }),
    );
    const texts = [...new Set((await allOrFail(drawing)).flatMap((drawn) => (drawn.valid ? drawn.value : [])))];
    const unscored = { follower: scene.follower.seat, candidates: texts.map((text) => ({ text, reward: null })) };
    if (!measurer) return unscored;

    const call = { asker, model: backend.model, place: { ...place, path: "refine/replies" } };
    written ??= writeReplies(call, scene, backend.maxTokens);
    const replies = await written;
    if (!replies) return unscored;
    const target = { ...replies, ...measurerContext(scene, recent) };
    const [baseReward, ...rewards] = await allOrFail(
      [scene.base.text, ...texts].map((text, index) =>
        rewardOf({ asker, model: measurer, place: at(index ? `score ${index}` : "score base") }, target, text),
      ),
    );
    const candidates = texts.map((text, index) => ({ text, reward: rewards[index] as number }));
    return { ...unscored, ...replies, baseReward, candidates: candidates.sort((a, b) => b.reward - a.reward) };
  };
}
