import type { Findings } from "@ceteris/lab";
import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { contrastLabel } from "../format/words";
import { useStudy } from "../study/study-context";
import { Panel } from "../ui/panel";
import { SimulatedTag, Tag } from "../ui/tags";
import styles from "./results.module.css";

export function Lead({ findings }: { findings: Findings }): ReactNode {
  const { notes, simulated, status } = useStudy();
  const testable = findings.effects.some(({ ci }) => ci !== null);
  const tags = (
    <>
      {findings.exploratory && <Tag tone="warn">Exploratory</Tag>}
      <SimulatedTag when={simulated} />
    </>
  );
  return (
    <Panel title={status === "done" ? "What was found" : "What was found so far"} actions={tags}>
      <ul className="stack">
        {findings.sentences.map(({ contrast, found, text }) => (
          <li key={contrast} className={styles.sentence}>
            <div className={styles.subject}>
              <strong>{contrastLabel(contrast)}</strong>
              <Tag tone={found ? "info" : "plain"} icon={found ? CircleCheck : CircleDashed}>
                {found ? "Effect found" : testable ? "No clear effect" : "Too few games"}
              </Tag>
            </div>
            <div>
              {text.split(/(?<=\.) (?=\p{Lu})/u).map((sentence) => (
                <p key={sentence}>{sentence}</p>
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
