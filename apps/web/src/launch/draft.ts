import type { Catalog } from "@ceteris/lab";
import type { StudyInput, StudySpec } from "@ceteris/study";

/** A study as the form holds it. A setting left out takes its default. */
export type Draft = StudyInput;

export interface Editing {
  draft: Draft;
  change(changes: Partial<Draft>): void;
}

export type GameEntry = Catalog["games"][number];

export const BLANK: Draft = { name: "my-study", arms: ["range.low"], positiveControl: 0.25 };

/** Drops what is unset or empty, so that the file says only what the user chose. */
export function tidy(draft: Draft): Draft {
  const { name, arms, ...rest } = JSON.parse(JSON.stringify(draft)) as Draft;
  const set = Object.entries(rest).filter(
    ([, value]) => typeof value !== "object" || Object.keys(value ?? {}).length > 0,
  );
  return { name, ...Object.fromEntries(set), arms };
}

/** A rewriter or judge that followed the player goes on following it in the copy. */
export function cloneOf(spec: StudySpec): Draft {
  const { player, rewriter, judge } = spec.models;
  const models = {
    ...spec.models,
    rewriter: rewriter === player ? undefined : rewriter,
    judge: judge === rewriter ? undefined : judge,
  };
  return { ...spec, name: `${spec.name.slice(0, 59)}-copy`, models };
}

const KEPT = "ceteris-draft";

/** The form outlives a reload or a visit to another page, as long as its address is the same. */
export function keptDraft(origin: string): Draft | undefined {
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null") as { origin: string; draft: Draft } | null;
  return kept?.origin === origin ? kept.draft : undefined;
}

export function keepDraft(origin: string, draft: Draft): void {
  sessionStorage.setItem(KEPT, JSON.stringify({ origin, draft }));
}

export function forgetDraft(): void {
  sessionStorage.removeItem(KEPT);
}
