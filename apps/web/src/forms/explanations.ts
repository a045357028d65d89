// Where the manual explains each setting. Its reference has a heading for each field, and for each field directly in one.

import type { Explain, Path } from "../ui";

/** Settings whose keys are the user's own names. */
const BY_NAME = ["prices", "margins", "factors"];

function anchorOf([top, ...rest]: Path): string {
  const [inner = ""] = rest.slice(BY_NAME.includes(String(top)) ? 1 : 0).filter((step) => typeof step === "string");
  return `${top}${inner}`.toLowerCase();
}

export function explainStudy(game: string): Explain {
  return (path) =>
    path[0] === "options" ? `/manual/reference/game-options#${game}` : `/manual/reference/study-file#${anchorOf(path)}`;
}

/** For a form that does what a command does, whose options are its settings. */
export function explainCommand(name: string): Explain {
  return () => `/manual/reference/commands#ceteris-${name}`;
}
