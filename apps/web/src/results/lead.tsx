import type { Findings } from "@ceteris/lab";
import { Fragment, type ReactNode } from "react";
import { contrastLabel } from "../format/words";
import { useStudy } from "../study/study-context";
import { Panel } from "../ui/panel";
import { SimulatedTag, Tag } from "../ui/tags";
import styles from "./results.module.css";
import { VerdictTag } from "./verdict";

export function Lead({ findings }: { findings: Findings }): ReactNode {
  const { notes, simulated, status } = useStudy();
  const contrasts = [...new Set(findings.sentences.map(({ contrast }) => contrast))];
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
              {findings.sentences
                .filter((sentence) => sentence.contrast === contrast)
                .map(({ outcome, model, found, verdict, text }) => (
                  <Fragment key={`${outcome} ${model}`}>
                    <div>{verdict || found ? <VerdictTag verdict={verdict ?? "found"} /> : <Tag>No verdict</Tag>}</div>
                    <p>
                      {model && <strong>{model}. </strong>}
                      {text}
                    </p>
                  </Fragment>
                ))}
            </div>
          </li>
        ))}
      </ul>
      {notes.length > 0 && (
        <ul className="hint bullets">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
