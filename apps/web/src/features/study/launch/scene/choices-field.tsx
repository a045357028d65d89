import type { ReactNode } from "react";
import { useTyping } from "../../../../forms";
import { TextArea } from "../../../../ui";

type Choices = Record<string, number>;

/** A line with no number gets none, and the study's check then says so. */
function choicesIn(text: string): Choices {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return Object.fromEntries(
    lines.map((line) => {
      const [, choice = line, worth] = /^(.*)=\s*(\S+)\s*$/.exec(line) ?? [];
      return [choice.trim(), Number(worth)];
    }),
  );
}

export function ChoicesField({
  value = {},
  onChange,
}: {
  value?: Choices;
  onChange(choices: Choices): void;
}): ReactNode {
  const lines = Object.entries(value).map(([choice, worth]) => `${choice} = ${Number.isFinite(worth) ? worth : ""}`);
  const typing = useTyping(lines.join("\n"), (text) => onChange(choicesIn(text)));
  return (
    <TextArea
      label="Choices"
      path={["choices"]}
      help="One on each line, with the number that it is worth."
      rows={Math.max(2, lines.length)}
      {...typing}
    />
  );
}
