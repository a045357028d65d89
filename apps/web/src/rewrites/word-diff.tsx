import { diffArrays } from "diff";
import { Fragment, type ReactNode } from "react";
import styles from "./rewrites.module.css";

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

export function DiffHeads({ after = "Delivered" }: { after?: string }): ReactNode {
  return (
    <div className={`${styles.pair} ${styles.heads}`} aria-hidden="true">
      <span>Original</span>
      <span>{after}</span>
    </div>
  );
}

/** Two texts side by side: words dropped are struck out, and words added are underlined. */
export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const runs = runsOf(before, after);
  return (
    <div className={styles.pair}>
      <div>
        <span className={styles.side}>Original</span>
        <p className="words" data-side="original">
          {side(runs, "before")}
        </p>
      </div>
      <div>
        <span className={styles.side}>Delivered</span>
        <p className="words" data-side="delivered">
          {side(runs, "after")}
        </p>
      </div>
    </div>
  );
}
