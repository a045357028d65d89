import { allOrFail } from "@ceteris/agents";
import { type EventOf, eventsOf, type Transcript } from "@ceteris/engine";
import { CONTROL, dealOf, type StudySpec, type Turn, treatTurn, turnAt } from "@ceteris/experiment";
import type { Asker } from "@ceteris/models";
import { armName, armOf, type Rewrite } from "@ceteris/wording";
import { originalOf, type Passage, passageText } from "./passages";

/** One arm's rewrites of a passage, with null for an utterance that it leaves alone. */
export interface Version {
  arm: string;
  rewrites: (Rewrite | null)[];
}

export interface Versioned {
  passage: Passage;
  versions: readonly Version[];
}

/** One passage in both conditions of a contrast. */
export interface PassagePair {
  game: number;
  cluster?: number;
  seat: string;
  a: { arm: string; text: string };
  b: { arm: string; text: string };
}

export type Contrast = readonly [a: string, b: string];

function turnOf(baseline: Transcript, id: string): Turn {
  const spoken = eventsOf(baseline.events, "said");
  const { position } = spoken.find((said) => said.id === id) as EventOf<"said">;
  const index = spoken.filter((said) => said.position === position).findIndex((said) => said.id === id);
  const turn = turnAt(baseline, position);
  return { ...turn, utterances: turn.utterances.slice(index, index + 1) };
}

/** Arms and utterances share a branch, so each gets a path of its own in it. */
function below(asker: Asker, segment: string): Asker {
  return {
    ask(question) {
      const place = { ...question.place, path: `${segment}/${question.place.path}` };
      return asker.ask(Object.create(question, { place: { value: place } }));
    },
  };
}

/** Each utterance is rewritten by itself, as it would be in play. */
export function rewritePassage(
  study: StudySpec,
  baseline: Transcript,
  passage: Passage,
  asker: Asker,
): Promise<Version[]> {
  const deal = dealOf(study, passage.game);
  return allOrFail(
    study.arms.map(armOf).map(async (arm) => {
      const rewrites = passage.utterances.map(async ({ id }) => {
        const own = below(asker, `${arm.name}/${id}`);
        const [rewrite] = await treatTurn({ spec: study, deal, baseline, asker: own }, arm, turnOf(baseline, id));
        return rewrite ?? null;
      });
      return { arm: arm.name, rewrites: await allOrFail(rewrites) };
    }),
  );
}

/** `refused`: an utterance failed the gate. `untouched`: the arm applies to none of them. */
export function availabilityOf({ rewrites }: Version): "available" | "refused" | "untouched" {
  if (rewrites.some((rewrite) => rewrite?.verdict === "fallback")) return "refused";
  return rewrites.some(Boolean) ? "available" : "untouched";
}

/** Null where the passage is not available in that condition. The control is the passage as it was spoken. */
export function textIn({ passage, versions }: Versioned, arm: string): string | null {
  if (arm === CONTROL) return originalOf(passage);
  const version = versions.find((each) => each.arm === arm);
  if (!version || availabilityOf(version) !== "available") return null;
  return passageText(passage.utterances.map(({ text }, index) => version.rewrites[index]?.delivered ?? text));
}

export function armsOf(rewriting: StudySpec | null): string[] {
  return rewriting?.arms.map(armName) ?? [];
}

export function conditionsOf(rewriting: StudySpec | null): string[] {
  return [CONTROL, ...armsOf(rewriting)];
}

/** Each arm minus the original, and then the study's own. */
export function contrastsOf(rewriting: StudySpec | null): Contrast[] {
  const all = [...armsOf(rewriting).map((arm): Contrast => [arm, CONTROL]), ...(rewriting?.contrasts ?? [])];
  return all.filter(([a, b], index) => all.findIndex(([x, y]) => x === a && y === b) === index);
}

export function pairOf(versioned: Versioned, [a, b]: Contrast): PassagePair | null {
  const [first, second] = [textIn(versioned, a), textIn(versioned, b)];
  if (first === null || second === null) return null;
  const { game, cluster, seat } = versioned.passage;
  return { game, ...(cluster && { cluster }), seat, a: { arm: a, text: first }, b: { arm: b, text: second } };
}

export function pairsOf(passages: readonly Versioned[], contrast: Contrast): PassagePair[] {
  return passages.flatMap((versioned) => pairOf(versioned, contrast) ?? []);
}
