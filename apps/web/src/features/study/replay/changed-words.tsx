import type { ReplayDetail } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { Panel } from "../../../ui";
import { DiffHeads } from "../../../ui/word-diff";
import styles from "../../../ui/word-diff.module.css";
import { RewriteItem } from "../rewrites/rewrite-item";

export function ChangedWords({ treatment }: { treatment: ReplayDetail }): ReactNode {
  const { arm, rewrites } = treatment;
  return (
    <Panel
      flush
      title="The words that changed"
      hint="Listeners got only the delivered words. Dropped words are struck out, and added words are underlined."
    >
      <DiffHeads after={`Delivered in ${arm}`} />
      <ul aria-label="Rewrites">
        {rewrites.map((rewrite) => (
          <RewriteItem key={rewrite.statement} rewrite={rewrite}>
            <strong>{rewrite.speaker}</strong>
            <code className="muted">
              {rewrite.statement} {rewrite.predicate}
            </code>
            {!rewrite.forked && <span className="muted">in a later turn</span>}
          </RewriteItem>
        ))}
        {rewrites.length === 0 && <li className={`muted ${styles.item}`}>No words were changed.</li>}
      </ul>
    </Panel>
  );
}
