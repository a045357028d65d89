import type { Findings } from "@ceteris/features/study";
import { Fragment, type ReactNode } from "react";
import { contrastLabel } from "../../../format";
import { useStudy } from "../../../runs";
import { Bullets, Panel, SimulatedTag, Tag } from "../../../ui";
import styles from "./results.module.css";
import { VerdictTag } from "./verdict";

export function FindingsSummary({ findings }: { findings: Findings }): ReactNode {
  const { notes, simulated, status } = useStudy();
  // A moderation that was not found has its sentence under its chart.
  const sentences = findings.sentences.filter(({ factor, found }) => !factor || found);
  const contrasts = [...new Set(sentences.map(({ contrast }) => contrast))];
  const tags = (
    <>
      {findings.exploratory && <Tag tone="warn">Exploratory</Tag>}
      <SimulatedTag when={simulated} />
    </>
  );
  return (
    <Panel title={status === "done" ? "What was found" : "What was found so far"} actions={tags}>
      <ul className="stack">
        {contrasts.map((contrast) => (
          <li key={contrast} className={styles.sentence}>
            <strong className={styles.subject}>{contrastLabel(contrast)}</strong>
            <div className={styles.claims}>
              {sentences
                .filter((sentence) => sentence.contrast === contrast)
                .map(({ outcome, model, factor, level, found, verdict, text }) => (
                  <Fragment key={`${outcome} ${model} ${factor} ${level}`}>
                    <div>{verdict || found ? <VerdictTag verdict={verdict ?? "found"} /> : <Tag>No verdict</Tag>}</div>
                    <p>
                      {model && <strong>{model}. </strong>}
                      {factor && <strong>By {factor}. </strong>}
                      {text}
                    </p>
                  </Fragment>
                ))}
            </div>
          </li>
        ))}
      </ul>
      <Bullets lines={notes} />
    </Panel>
  );
}
