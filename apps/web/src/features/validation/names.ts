import type { ValidationSummary } from "@ceteris/features/validation";

export type Part = ValidationSummary["parts"][number];

export const PARTS: Record<Part, { title: string; help: string }> = {
  passages: { title: "Passages", help: "Language measures of 150 to 250 words by one speaker, under each arm." },
  listeners: { title: "Listeners", help: "Models compare each pair of passages, in both orders." },
  cefr: { title: "CEFR", help: "The judge gives each passage a band, with a quote as evidence." },
  politeness: { title: "Politeness", help: "The judge labels delivered rewrites, blind to what was asked for." },
  natural: { title: "Natural play", help: "The judge labels untreated speech, by role, act, phase and trust." },
  labels: { title: "Labelled file", help: "The judge labels a file's rows." },
};

/** A passage's control is the passage as it was spoken. */
export function conditionName(arm: string): string {
  return arm === "control" ? "original" : arm;
}

export function contrastName({ a, b }: { a: string; b: string }): string {
  return `${conditionName(a)} − ${conditionName(b)}`;
}
