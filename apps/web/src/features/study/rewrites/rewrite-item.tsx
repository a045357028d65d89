import type { Rewrite, Verdict } from "@ceteris/wording";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted, percent } from "../../../format";
import { Bullets, Tag, type Tone } from "../../../ui";
import { WordDiff } from "../../../ui/word-diff";
import styles from "../../../ui/word-diff.module.css";

export const VERDICTS: Record<Verdict, [label: string, tone: Tone]> = {
  accepted: ["Accepted", "good"],
  retried: ["Accepted on retry", "info"],
  fallback: ["Fallback", "warn"],
  ungated: ["Ungated", "plain"],
};

interface Props {
  rewrite: Rewrite;
  /** What was searched for. If only an attempt has it, the attempts are shown. */
  search?: string;
}

function Attempts({ rewrite, search = "" }: Props): ReactNode {
  const { attempts, verdict, delivered, assignedCondition, deliveredCondition, listener } = rewrite;
  const inSight = [rewrite.original, delivered].some((text) => text.toLowerCase().includes(search.toLowerCase()));
  return (
    <details className={styles.attempts} open={verdict === "fallback" || !inSight}>
      <summary>{counted(attempts.length, "attempt")} at the gate</summary>
      <p className="hint">
        Assigned: {assignedCondition}. Delivered: {deliveredCondition}.{listener && ` Listener: ${listener}.`}
      </p>
      <ol className="stack tight">
        {attempts.map((attempt, index) => (
          <li key={index} className={styles.attempt}>
            <Tag tone={attempt.passed ? "good" : "warn"} icon={attempt.passed ? Check : X}>
              {attempt.step ? `Step ${attempt.step}, try` : "Try"} {attempt.try} {attempt.passed ? "passed" : "refused"}
              {attempt.passed && attempt.text === delivered && ", delivered"}
            </Tag>{" "}
            <span className="words">{attempt.text ?? "The rewriter gave no valid answer."}</span>
            <Bullets lines={[...new Set(attempt.reasons)]} />
          </li>
        ))}
      </ol>
    </details>
  );
}

/** One rewrite: what it is about, its verdict, the word diff, and each attempt with the gate's reasons. */
export function RewriteItem({ rewrite, search, children }: Props & { children: ReactNode }): ReactNode {
  const [verdict, tone] = VERDICTS[rewrite.verdict];
  return (
    <li className={`stack tight ${styles.item}`}>
      <div className="row small-text">
        {children}
        <Tag tone={tone}>{verdict}</Tag>
        <span className="muted">
          {rewrite.verdict === "fallback"
            ? "The original was delivered"
            : `${percent(rewrite.tokensChanged, 0)} of tokens changed`}
        </span>
      </div>
      <WordDiff before={rewrite.original} after={rewrite.delivered} />
      {rewrite.attempts.length > 0 && <Attempts rewrite={rewrite} search={search} />}
    </li>
  );
}
