import type { ReactNode } from "react";
import { useTyping } from "../../../../forms";
import { TextArea } from "../../../../ui";
import type { Change } from "./ways";

interface Props {
  value: Change;
  set(changes: Change): void;
}

/** Each line that has words, in one or two parts. A tab parts them too, as in two columns pasted from a spreadsheet. */
function linesIn(text: string, between: string): [string, string?][] {
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const [, first, second] = new RegExp(`^(.*?)(?:${between}|\\t)(.*)$`).exec(line.trim()) ?? [];
      return first === undefined ? [line.trim()] : [first.trim(), second?.trim()];
    });
}

export function ExamplesField({ value: { examples = [] }, set }: Props): ReactNode {
  const lines = examples.map((each) => (typeof each === "string" ? each : `${each.original} => ${each.rewrite}`));
  const typing = useTyping(lines.join("\n"), (text) => {
    const read = linesIn(text, "=>").map(([first, rewrite]) =>
      rewrite === undefined ? first : { original: first, rewrite },
    );
    set({ examples: read.length > 0 ? read : undefined });
  });
  return (
    <TextArea
      label="Attested examples"
      path={["examples"]}
      help="Optional. Sentences that its speakers have said or written, one on each line, for the rewriter to go by. Write a pair as original => rewrite."
      rows={Math.min(8, Math.max(2, lines.length))}
      {...typing}
    />
  );
}

export function TermsField({ value: { terms = {} }, set }: Props): ReactNode {
  const lines = Object.entries(terms).map(([term, word]) => `${term} = ${word}`);
  const typing = useTyping(lines.join("\n"), (text) => {
    const read = linesIn(text, "=").map(([term, word = ""]) => [term, word]);
    set({ terms: read.length > 0 ? Object.fromEntries(read) : undefined });
  });
  return (
    <TextArea
      label="Table of terms"
      path={["terms"]}
      help="Its word for each term of the game, one on each line, as in werewolf = hombre lobo."
      rows={Math.min(8, Math.max(2, lines.length))}
      {...typing}
    />
  );
}
