import type { Asker, Place } from "@ceteris/models";
import { below, type Respondent } from "./ask";

/** Who is asked about a rewrite, and where in the branch. */
export interface RewriteContext {
  asker: Asker;
  rewriter: string;
  judge: string;
  /** `standard` by default. */
  gate?: "standard" | "strict";
  /** A scene's text may be anything, so its prompts say nothing of a game. */
  inScene?: boolean;
  /** The language that a scene says its texts are in. */
  language?: string;
  maxTokens: number;
  place: Place;
}

export function judgeAt(context: RewriteContext, segment: string): Respondent {
  return below({ ...context, model: context.judge }, segment);
}
