import type { Preview } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { counted, money } from "../../../format";
import { Modal, Panel, SimulatedTag } from "../../../ui";
import { DiffHeads } from "../../../ui/word-diff";
import styles from "../../../ui/word-diff.module.css";
import { RewriteItem } from "../rewrites/rewrite-item";

export function PreviewDialog({ preview, onClose }: { preview: Preview; onClose(): void }): ReactNode {
  const arms = [...new Set(preview.samples.flatMap((sample) => sample.arms.map(({ arm }) => arm)))];
  return (
    <Modal
      wide
      title="Preview of the rewrites"
      description={`Each arm on a few sample utterances. It took ${counted(preview.calls, "call")}; cost: ${money(preview.costUsd)}.`}
      onClose={onClose}
    >
      {arms.map((arm) => (
        <Panel key={arm} flush title={arm} actions={<SimulatedTag when={preview.simulated} />}>
          <DiffHeads />
          <ul>
            {preview.samples.map(({ speaker, predicate, original, arms }) => {
              const rewrite = arms.find((entry) => entry.arm === arm)?.rewrite;
              const about = (
                <>
                  <strong>{speaker}</strong> <code className="muted">{predicate}</code>
                </>
              );
              return rewrite ? (
                <RewriteItem key={speaker + original} rewrite={rewrite}>
                  {about}
                </RewriteItem>
              ) : (
                <li key={speaker + original} className={`small-text ${styles.item}`}>
                  {about} <span className="muted">This arm leaves it alone: {original}</span>
                </li>
              );
            })}
          </ul>
        </Panel>
      ))}
    </Modal>
  );
}
