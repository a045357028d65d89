import type { Rewrite, Verdict } from "@ceteris/wording";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted, percent } from "../format/numbers";
import { Tag, type Tone } from "../ui/tags";
import styles from "./rewrites.module.css";
import { WordDiff } from "./word-diff";

export const VERDICTS: Record<Verdict, [label: string, tone: Tone]> = {
  accepted: ["Accepted", "good"],
  retried: ["Accepted on retry", "info"],
  fallback: ["Fallback", "warn"],
  ungated: ["Ungated", "plain"],
};

function Attempts({ rewrite }: { rewrite: Rewrite }): ReactNode {
  const { attempts, verdict, delivered, assignedCondition, deliveredCondition, listener } = rewrite;
  return (
    <details className={styles.attempts} open={verdict === "fallback"}>
      <summary>{counted(attempts.length, "attempt")} at the gate</summary>
      <p className="hint">
        Assigned: {assignedCondition}. Delivered: {deliveredCondition}.{listener && ` Listener: ${listener}.`}
      </p>
      <ol className="stack tight">
        {attempts.map((attempt, index) => (
          <li key={index} className={styles.attempt}>
            <Tag tone={attempt.passed ? "good" : "warn"} icon={attempt.passed ? Check : X}>
              Try {attempt.try} {attempt.passed ? "passed" : "refused"}
              {attempt.passed && attempt.text === delivered && ", delivered"}
            </Tag>{" "}
            <span className="words">{attempt.text ?? "The rewriter gave no valid answer."}</span>
            <ul className="hint bullets">
              {[...new Set(attempt.reasons)].map((reason) => (
                <li key={reason}>{reason}</li>
              ))}
            </ul>
          </li>
        ))}
      </ol>
    </details>
  );
}

/** One rewrite: what it is about, its verdict, the word diff, and each attempt with the gate's reasons. */
export function RewriteItem({ rewrite, children }: { rewrite: Rewrite; children: ReactNode }): ReactNode {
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
      {rewrite.attempts.length > 0 && <Attempts rewrite={rewrite} />}
    </li>
  );
}
