import { createContext } from "react";

/** What the page's figures come from. Every file saved from it says so. */
export interface Source {
  study: string;
  simulated: boolean;
}

export const SourceContext = createContext<Source | null>(null);

export function fileName(source: Source | null, subject: string, extension: string): string {
  const parts = [source?.study, subject.toLowerCase(), source?.simulated && "simulated"];
  return `${parts.filter(Boolean).join("-")}.${extension}`;
}
