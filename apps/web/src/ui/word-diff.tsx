import { diffArrays } from "diff";
import { Fragment, type ReactNode } from "react";
import styles from "./word-diff.module.css";

interface Run {
  changed: boolean;
  before: string;
  after: string;
}

const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+(?:['’][\p{L}]+)*|\s+|./gsu) ?? [];

/** Changes with only a space between them read better as one. */
export function runsOf(before: string, after: string): Run[] {
  const parts = diffArrays(tokensOf(before), tokensOf(after)).map((part) => ({ ...part, value: part.value.join("") }));
  const runs: Run[] = [];
  for (const [index, { value, added, removed }] of parts.entries()) {
    const between = index > 0 && index < parts.length - 1 && value.trim() === "";
    const changed = added || removed || between;
    if (runs.at(-1)?.changed !== changed) runs.push({ changed, before: "", after: "" });
    const run = runs.at(-1) as Run;
    if (!added) run.before += value;
    if (!removed) run.after += value;
  }
  return runs;
}

function side(runs: readonly Run[], which: "before" | "after"): ReactNode {
  const Mark = which === "before" ? "del" : "ins";
  return runs.map(({ changed, [which]: text }, index) => {
    const words = text.trim();
    if (!changed || !words) return text;
    const start = text.indexOf(words);
    return (
      <Fragment key={index}>
        {text.slice(0, start)}
        <Mark>{words}</Mark>
        {text.slice(start + words.length)}
      </Fragment>
    );
  });
}

export function DiffHeads(names: { before?: string; after?: string }): ReactNode {
  const { before = "Original", after = "Delivered" } = names;
  return (
    <div className={`${styles.pair} ${styles.heads}`} aria-hidden="true">
      <span>{before}</span>
      <span>{after}</span>
    </div>
  );
}

interface Props {
  before: string;
  after: string;
  /** What each side is called where the two are not side by side. */
  names?: [string, string];
  /** What goes under each side's words. */
  below?: [ReactNode, ReactNode];
}

/** Two texts side by side: words dropped are struck out, and words added are underlined. */
export function WordDiff({ before, after, names = ["Original", "Delivered"], below }: Props): ReactNode {
  const runs = runsOf(before, after);
  return (
    <div className={styles.pair}>
      <div>
        <span className={styles.side}>{names[0]}</span>
        <p className="words" data-side="original">
          {side(runs, "before")}
        </p>
        {below?.[0]}
      </div>
      <div>
        <span className={styles.side}>{names[1]}</span>
        <p className="words" data-side="delivered">
          {side(runs, "after")}
        </p>
        {below?.[1]}
      </div>
    </div>
  );
}
