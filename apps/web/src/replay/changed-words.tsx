import { eventsOf } from "@ceteris/engine/transcript";
import type { ReplayDetail } from "@ceteris/lab";
import type { ReactNode } from "react";
import { RewriteItem } from "../rewrites/rewrite-item";
import styles from "../rewrites/rewrites.module.css";
import { DiffHeads, WordDiff } from "../rewrites/word-diff";
import { Panel } from "../ui/panel";

/** A what-if's edit is no arm's rewrite, so it is read from the forked turn. */
function editsOf({ transcript, baseline, unit }: ReplayDetail): { id: string; before: string; after: string }[] {
  const originals = eventsOf(baseline.events, "said");
  return eventsOf(transcript?.events ?? [], "said").flatMap(({ id, position, text }) => {
    const before = originals.find((said) => said.id === id)?.text;
    return position === unit.fork && before !== undefined && before !== text ? [{ id, before, after: text }] : [];
  });
}

export function ChangedWords({ treatment }: { treatment: ReplayDetail }): ReactNode {
  const { arm, rewrites } = treatment;
  const edits = rewrites.length > 0 ? [] : editsOf(treatment);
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
        {edits.map(({ id, before, after }) => (
          <li key={id} className={styles.item}>
            <WordDiff before={before} after={after} />
          </li>
        ))}
        {rewrites.length + edits.length === 0 && <li className={`muted ${styles.item}`}>No words were changed.</li>}
      </ul>
    </Panel>
  );
}
