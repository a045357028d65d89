import type { Findings } from "@ceteris/lab";
import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { useStudy } from "../study/study-context";
import { Panel } from "../ui/panel";
import { SimulatedTag, Tag } from "../ui/tags";
import styles from "./results.module.css";

export function Lead({ findings }: { findings: Findings }): ReactNode {
  const { notes, simulated, status } = useStudy();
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
            <Tag tone={found ? "info" : "plain"} icon={found ? CircleCheck : CircleDashed}>
              {found ? "Effect found" : "No clear effect"}
            </Tag>
            <p>{text}</p>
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
