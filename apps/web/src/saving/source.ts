import type { StudySummary } from "@ceteris/features/study";
import { createContext } from "react";
import { listenersOf } from "../format";

/** What the page's figures come from. Every file saved from it says so. */
export interface Source {
  study: string;
  simulated: boolean;
  /** Something is simulated, such as the talk, but the answers are a real model's. */
  partly?: boolean;
  /** No plan vouches for the figures: the study left its own, or they are filtered, or of an outcome that is not primary. */
  exploratory?: boolean;
}

export function sourceOf({ study, simulated, spec }: Pick<StudySummary, "study" | "simulated" | "spec">): Source {
  const { player, seats, roles } = spec.models;
  const answering = listenersOf(spec) ?? [player, ...Object.values({ ...seats, ...roles })];
  return {
    study,
    simulated,
    partly:
      simulated &&
      answering.some((model) => !(spec.entries?.find(({ as }) => as === model)?.model ?? model).startsWith("sim/")),
  };
}

export function originOf({ study, simulated, partly, exploratory }: Source): string {
  const lines = [
    `Study: ${study}.`,
    exploratory && "Exploratory: not a planned test.",
    simulated &&
      (partly ? "Partly simulated: its notes say which parts." : "Simulated: not evidence about any real model."),
  ];
  return lines.filter(Boolean).join(" ");
}

function marksOf(source: Source | null): string[] {
  return [
    ...(source?.exploratory ? ["exploratory"] : []),
    ...(source?.simulated ? [source.partly ? "partly simulated" : "simulated"] : []),
  ];
}

export function markedTitle(source: Source | null, title: string): string {
  const marks = marksOf(source);
  return marks.length > 0 ? `${title} (${marks.join(", ")})` : title;
}

export const SourceContext = createContext<Source | null>(null);

export function fileName(source: Source | null, subject: string, extension: string): string {
  const parts = [source?.study, subject.toLowerCase(), ...marksOf(source).map((mark) => mark.replace(" ", "-"))];
  return `${parts.filter(Boolean).join("-")}.${extension}`;
}
