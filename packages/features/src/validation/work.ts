import { isDeepStrictEqual } from "node:util";
import { allOrFail } from "@ceteris/agents";
import type { Transcript } from "@ceteris/engine";
import type { Asker } from "@ceteris/models";
import { type Judge, type Judgement, judgePoliteness, listen, rateLevel } from "@ceteris/wording/judges";
import type { Labelled } from "./labelled";
import { conditionsToRate, type Rated } from "./levels";
import { type Hearing, questionsFor } from "./listening";
import type { Passage } from "./passages";
import type { ValidationSpec } from "./settings";
import type { Spoken } from "./spoken";
import { assignedIn, type Delivered, type Judged } from "./strategies";
import { contrastsOf, pairOf, rewritePassage, textIn, type Version } from "./versions";

export interface Examined {
  versions: Version[];
  hearings: Hearing[];
  ratings: Rated[];
}

/** One task of a validation. `known` is what an earlier one found for the same task, which is not paid for again. */
export type Work =
  | { part: "passages"; item: Passage; known?: Examined }
  | { part: "politeness"; item: Delivered; known?: Judged }
  | { part: "natural"; item: Spoken; known?: Judged }
  | { part: "labels"; item: Labelled; known?: Judged };

export type GameLoader = (number: number) => Promise<Transcript>;

function judgeAt({ maxTokens, rewriting }: ValidationSpec, asker: Asker, model: string, path: string): Judge {
  return { asker, model, maxTokens, inScene: Boolean(rewriting?.scene), place: { step: 0, seat: "judge", path } };
}

async function examine(
  spec: ValidationSpec,
  { item: passage, known }: Extract<Work, { part: "passages" }>,
  asker: Asker,
  loadGame: GameLoader,
): Promise<Examined> {
  const { rewriting, parts } = spec;
  const versions =
    known?.versions ?? (rewriting ? await rewritePassage(rewriting, await loadGame(passage.game), passage, asker) : []);

  const hearings = (parts.includes("listeners") ? contrastsOf(rewriting) : []).flatMap(([a, b]) => {
    const pair = pairOf({ passage, versions }, [a, b]);
    if (!pair || !rewriting) return [];
    return questionsFor(rewriting, [a, b]).flatMap((question, index) =>
      spec.listeners.map(async (model): Promise<Hearing> => {
        const judge = judgeAt(spec, asker, model, `listen/${a} - ${b}/question ${index + 1}/${model}`);
        const earlier = known?.hearings.find(
          (each) => each.a === a && each.b === b && each.question === question && each.model === model,
        );
        return earlier ?? { a, b, question, model, choices: await listen(judge, pair.a.text, pair.b.text, question) };
      }),
    );
  });

  const ratings = (parts.includes("cefr") ? conditionsToRate(rewriting) : []).map(async (arm): Promise<Rated[]> => {
    const text = textIn({ passage, versions }, arm);
    if (text === null) return [];
    const model = spec.judge;
    const earlier = known?.ratings.find((each) => each.arm === arm && each.model === model);
    return [earlier ?? { arm, model, rating: await rateLevel(judgeAt(spec, asker, model, `cefr/${arm}`), text) }];
  });

  const [heard, rated] = [allOrFail(hearings), allOrFail(ratings)];
  await allOrFail<unknown>([heard, rated]);
  return { versions, hearings: await heard, ratings: (await rated).flat() };
}

export async function performWork(
  spec: ValidationSpec,
  work: Work,
  asker: Asker,
  loadGame: GameLoader,
): Promise<Examined | Judged> {
  if (work.part === "passages") return examine(spec, work, asker, loadGame);
  if (work.known) return work.known;
  const { speaker, phase } = work.item;
  const label = (text: string, path: string): Promise<Judgement> =>
    judgePoliteness(judgeAt(spec, asker, spec.judge, path), { text, speaker, phase });
  const compared = work.part === "politeness" && !assignedIn(work.item) ? work.item.original : null;
  const [judged, before] = await allOrFail([
    label(work.item.text, "politeness"),
    compared === null ? null : label(compared, "politeness of the original"),
  ]);
  return { judged: judged as Judgement, before: before ?? null };
}

/** Adds what earlier tasks of the same name found, oldest first. Verdicts carry over only with the texts they were on. */
export function knowing(work: Work, outputs: readonly unknown[]): Work {
  if (outputs.length === 0) return work;
  if (work.part !== "passages") return { ...work, known: outputs[0] as Judged };
  const { versions } = outputs[0] as Examined;
  const alike = (outputs as Examined[]).filter((each) => isDeepStrictEqual(each.versions, versions));
  const [hearings, ratings] = [alike.flatMap((each) => each.hearings), alike.flatMap((each) => each.ratings)];
  return { ...work, known: { versions, hearings, ratings } };
}
