import type { Scene, Subject } from "@ceteris/experiment";
import type { UnitInfo } from "@ceteris/features/study";

/** A name from the API, such as `last_words`, as a label. */
export function label(name: string): string {
  const spaced = name.replaceAll("_", " ").replace(/([a-z])([A-Z])/g, (_, a, b) => `${a} ${b.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** With a true minus sign. */
export function contrastLabel(contrast: string): string {
  return contrast.replaceAll(" - ", " − ");
}

export function armName(arm: string | { name: string }): string {
  return typeof arm === "string" ? arm : arm.name;
}

export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Breaks text at spaces, or within a word that is longer than a line, for SVG, which does not wrap. */
export function wrap(text: string, characters: number): string[] {
  const lines: string[] = [];
  const most = Math.max(1, Math.floor(characters));
  // A whole word, or else as much of one as ends with a hyphen or a slash, as the parts of a model's name do.
  const pieces = new RegExp(`[^ ]{1,${most}}(?= |$)|[^ ]{0,${most - 1}}[-/]|[^ ]{1,${most}}`, "gu");
  for (const word of text.match(pieces) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < characters) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Such as "prompt = warned", or for a moderation "prompt: warned − plain". Empty for an effect that is at no level. */
export function levelsLabel({ factor, level, reference }: Omit<Subject, "contrast">): string {
  if (!level) return "";
  return reference ? `${factor}: ${level} − ${reference}` : `${factor} = ${level}`;
}

export function effectLabel(row: Subject): string {
  return [contrastLabel(row.contrast), row.model, levelsLabel(row)].filter(Boolean).join(" · ");
}

export function isPositiveControl({ contrast }: Subject): boolean {
  return contrast === "positive_control - control";
}

/** An item's field as text. */
export function cellText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export function shortened(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters).toWellFormed().trimEnd()}…` : text;
}

export function unitName({ game, round }: Pick<UnitInfo, "game" | "round">, { at }: Scene): string {
  return at === "each" ? `Item ${game}, treated turn ${round}` : `Item ${game}`;
}
