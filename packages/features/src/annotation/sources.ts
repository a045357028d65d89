import { CONTROL } from "@ceteris/experiment";
import { isStudy } from "@ceteris/features/study";
import { type PassagePair, passagePairs, validationIds } from "@ceteris/features/validation";
import { InputError, quote, suggest } from "@ceteris/input";
import { runById } from "@ceteris/runner";
import type { Database, Run } from "@ceteris/store";
import { armName, armOf } from "@ceteris/wording";
import type { Item } from "./items";
import type { Offers } from "./replies";
import type { Annotation } from "./tables/annotations";
import { pairedRewrites, politenessRewrites, spokenUtterances } from "./tables/candidates";

const ORIGINAL = "original";
const NEUTRAL = "range.neutral";
const UNPAIRED = { prompt: null, intended: null, opposite: null };

type Source = Pick<Annotation, "kind" | "source" | "prompt" | "intended" | "opposite"> & { candidates: Item[] };

function armsOf(run: Run): string[] {
  return isStudy(run) ? run.spec.arms.map(armName) : [];
}

/** Only the built-in politeness arms ask for one of the strategies that raters choose among. */
function politenessArms(run: Run): string[] {
  const arms = isStudy(run) ? run.spec.arms : [];
  return arms.filter((arm): arm is string => typeof arm === "string" && arm.startsWith("politeness."));
}

export function offersOf(run: Run): Offers {
  if (!isStudy(run)) return { kinds: ["speech"], arms: [] };
  const arms = run.spec.arms.map(armOf).flatMap(({ name, question }) => {
    const others = [ORIGINAL, ...armsOf(run).filter((other) => other !== name)];
    const neutralFirst = name.startsWith("range.") && others.includes(NEUTRAL);
    return question ? { arm: name, question, against: [...new Set(neutralFirst ? [NEUTRAL, ...others] : others)] } : [];
  });
  const kinds = [politenessArms(run).length > 0 && "politeness", arms.length > 0 && "pairs"] as const;
  return { kinds: kinds.filter((kind) => kind !== false), arms };
}

/** An arm's version of each passage, beside another arm's, or with no such arm beside the passage as it was spoken. */
export function pairedPassages(pairs: readonly PassagePair[], arm: string, beside: string | null): Item[] {
  const versions = (name: string): PassagePair[] => pairs.filter(({ a, b }) => a.arm === name && b.arm === CONTROL);
  const others = beside === null ? null : new Map(versions(beside).map(({ a, b }) => [b.text, a.text]));
  return versions(arm).flatMap(({ game, seat, a, b }) => {
    const other = others ? others.get(b.text) : b.text;
    return other === undefined ? [] : { game, speaker: seat, text: a.text, other, condition: arm };
  });
}

async function pairsOf(database: Database, run: Run, arm: string, against?: string): Promise<Source> {
  const offer = offersOf(run).arms.find((each) => each.arm === arm);
  if (!offer && armsOf(run).includes(arm))
    throw new InputError(`The arm ${quote(arm)} has no question to compare two texts on. A custom arm can give one.`);
  if (!offer) throw new InputError(`${quote(run.name)} has no arm ${quote(arm)}. ${suggest(arm, armsOf(run))}`);
  const opposite = against ?? (offer.against[0] as string);
  if (!offer.against.includes(opposite))
    throw new InputError(`${quote(arm)} can't be set against ${quote(opposite)}. ${suggest(opposite, offer.against)}`);
  const beside = opposite === ORIGINAL ? null : opposite;
  const settings = { kind: "pairs", prompt: offer.question, intended: arm, opposite } as const;
  for (const id of await validationIds(database, run.id)) {
    if ((await runById(database, id)).status !== "done") continue;
    const candidates = pairedPassages(await passagePairs(database, id), arm, beside);
    if (candidates.length > 0) return { ...settings, source: "passages", candidates };
  }
  return { ...settings, source: "rewrites", candidates: await pairedRewrites(database, run.id, arm, beside) };
}

/** What a new task is drawn from. */
export async function sourceOf(
  database: Database,
  run: Run,
  { arm, against }: { arm?: string; against?: string },
): Promise<Source> {
  if (!isStudy(run) && (arm ?? against) !== undefined)
    throw new InputError("Imported games have no arms, so they give no pairs.");
  if (!isStudy(run))
    return { ...UNPAIRED, kind: "speech", source: "utterances", candidates: await spokenUtterances(database, run.id) };
  if (arm !== undefined) return pairsOf(database, run, arm, against);
  if (against !== undefined) throw new InputError(`Name the arm to set against ${quote(against)}.`);
  const arms = politenessArms(run);
  if (arms.length === 0) {
    const paired = offersOf(run).arms.map((offer) => offer.arm);
    const help =
      paired.length > 0 ? `For pairs, name an arm: ${paired.join(", ")}.` : "Nor has any arm a question for pairs.";
    throw new InputError(`${quote(run.name)} has no politeness arm. ${help}`);
  }
  const candidates = await politenessRewrites(database, run.id, arms);
  return { ...UNPAIRED, kind: "politeness", source: "rewrites", candidates };
}
