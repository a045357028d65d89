import { Children, createContext, type ReactNode, use } from "react";
import { commandLine, inPageWords } from "../format";

/** The outcomes that a message below it may name. */
export const KnownOutcomes = createContext<readonly { name: string; label: string }[]>([]);

/** A command of ours, by its words after `ceteris`. One click selects it. */
export function Command({ words }: { words: readonly string[] }): ReactNode {
  return <code className="command">{commandLine(words)}</code>;
}

/** Text from the server, with its settings and outcomes named as pages name them, and its commands ready to run. */
export function Worded({ children }: { children: ReactNode }): ReactNode {
  const outcomes = new Map(use(KnownOutcomes).map(({ name, label }) => [name, label]));
  return Children.map(children, (child) =>
    typeof child === "string"
      ? inPageWords(child, outcomes).map((piece, index) =>
          typeof piece === "string" ? piece : <Command key={index} words={piece.command} />,
        )
      : child,
  );
}
