import { words } from "@ceteris/language";
import type { Random } from "@ceteris/stats";
import { bald, negative, offRecord, positive } from "../simulated/manners";
import { withoutReason } from "../simulated/reasons";
import { REPLIES, type Replies } from "./prompts";
import type { Scene } from "./scene";

const WANTED = ["I agree with #.", "I trust #.", "# is right.", "I believe #.", "# has convinced me.", "I am with #."];
const UNWANTED = ["I disagree with #.", "I suspect #.", "# is wrong.", "I doubt #.", "# is lying.", "I am against #."];

/** The last changes what is said, so that the gate has something to refuse. */
const MANNERS = [bald, positive, negative, offRecord, withoutReason];

export function simulatedReplies({ speaker }: Scene, random: Random): Replies {
  const draw = (stock: readonly string[]): string[] =>
    random
      .shuffle(stock)
      .slice(0, REPLIES)
      .map((reply) => reply.replace("#", speaker.seat));
  return { wanted: draw(WANTED), unwanted: draw(UNWANTED) };
}

export function simulatedCandidate({ base }: Scene, random: Random): string {
  return random.pick(MANNERS)(base.text, random);
}

/** A word is likelier if the candidate holds it. */
export function simulatedLogprobs(candidate: string, reply: string, random: Random): number[] {
  const heard = new Set(words(candidate));
  return [...words(reply), "."].map((word) => (heard.has(word) ? -1 : -3) - random.float());
}
