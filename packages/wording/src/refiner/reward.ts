import { type Form, record } from "@ceteris/engine";
import type { Checked } from "@ceteris/models";
import { mean } from "@ceteris/stats";
import { z } from "zod";
import { askForm, type Respondent } from "../ask";
import { REPLIES, type Replies, repliesPrompt } from "./prompts";
import type { Scene } from "./scene";
import { simulatedLogprobs, simulatedReplies } from "./simulated";

/** All that a measurer is given, but for the candidate. */
export interface Target extends Replies {
  before: string;
  after: string;
}

type Call = Omit<Respondent, "maxTokens">;

const LIST: Form = { type: "list", item: { type: "text" }, min: REPLIES, max: REPLIES };

/** Asks the speaker's own model. Null when no valid answer came. */
export function writeReplies(call: Call, scene: Scene, maxTokens: number): Promise<Replies | null> {
  return askForm({ ...call, maxTokens }, record({ wanted: LIST, unwanted: LIST }), {
    kind: "replies",
    messages: repliesPrompt(scene),
    simulate: (random) => simulatedReplies(scene, random),
  });
}

/** The mean log-probability per token of each wanted reply, summed, minus the same of the unwanted ones. */
export async function rewardOf({ asker, model, place }: Call, target: Target, candidate: string): Promise<number> {
  const replies = [...target.wanted, ...target.unwanted];
  const scores = z.object({ logprobs: z.array(z.array(z.number()).min(1)).length(replies.length) });
  const answer = await asker.ask({
    mode: "score",
    place,
    model,
    messages: [
      { role: "user", parts: [`${target.before}${JSON.stringify(candidate)}${target.after}`] },
      ...replies.map((reply) => ({ role: "assistant" as const, parts: [` ${JSON.stringify(reply)}`] })),
    ],
    temperature: 0,
    maxTokens: 0,
    kind: "scores",
    schema: () => ({}),
    check(given): Checked<number[][]> {
      const { data } = scores.safeParse(given);
      return data ? { valid: true, value: data.logprobs } : { valid: false, reason: "Not every reply was scored." };
    },
    simulate: (random) => ({ logprobs: replies.map((reply) => simulatedLogprobs(candidate, reply, random)) }),
  });
  if (!answer.valid) throw new Error(`${model} could not score a candidate. ${answer.reason}`);
  const signed = answer.value.map(
    (tokens, index) => (index < target.wanted.length ? 1 : -1) * (mean(tokens) as number),
  );
  return signed.reduce((sum, each) => sum + each, 0);
}
