// The server words a message once, for files and commands. This puts it in a page's words.

import { choiceLabel, isSetting, settingLabel } from "./settings";

/** A stretch of a message, or the words of a command in it. */
export type Piece = string | { command: string[] };

/** In backticks, in straight quotes, or a bare name that no English word could be. */
const MENTION = /(`[^`]+`|"[^"]*"|\bmodels\.\w+(?= )|(?<![\w./-])[a-z]+(?:_[a-z0-9]+|[A-Z][a-z]+)+(?![\w/-]))/;

function pieceFor(mention: string, outcomes: ReadonlyMap<string, string>): Piece {
  const inner = mention.replace(/^["`]|["`]$/g, "");
  if (/^ceteris (?!paribus)/.test(inner)) return { command: inner.split(" ").slice(1) };
  // A single word in quotes is the user's own, such as an arm named "seed".
  if (mention.startsWith('"') && /^[a-z]*$/.test(inner)) return mention;
  const outcome = outcomes.get(inner);
  if (outcome) return `“${outcome}”`;
  const [, key = "", value] = /^(?:models\.|scene\.)?(\w+)(?:: ([\w.]+))?$/.exec(inner) ?? [];
  if (!isSetting(key)) return mention;
  return `“${settingLabel(key)}${value === undefined ? "" : `: ${choiceLabel(key, value)}`}”`;
}

/** `outcomes` has the label of each outcome that the message may name. */
export function inPageWords(message: string, outcomes: ReadonlyMap<string, string>): Piece[] {
  return message.split(MENTION).map((text, index) => (index % 2 === 1 ? pieceFor(text, outcomes) : text));
}
