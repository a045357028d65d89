import type { Look } from "@ceteris/store";
import type { ReactNode } from "react";
import { compact, count, counted, dateTime, label, spendFigures } from "../../../format";
import { useNouns, useStudy } from "../../../runs";
import { studyYaml } from "../../../saving/study-yaml";
import { Figures, Panel } from "../../../ui";
import styles from "./results.module.css";

const CAUSES: Record<Look["cause"], string> = {
  looked: "Looked at the effects",
  exported: "Exported the outcomes",
  extended: "Extended the study",
  cancelled: "Cancelled the study",
};

export function StudyRecord(): ReactNode {
  const { counts, callsPerReplay, spend, looks, plan, spec, createdAt, finishedAt } = useStudy();
  const { game, cluster, unit } = useNouns();
  return (
    <Panel
      title="Record"
      hint={`Started ${dateTime(createdAt)}.${finishedAt ? ` Ended ${dateTime(finishedAt)}.` : ""}`}
    >
      <Figures
        items={[
          [
            label(`${cluster}s`),
            count(counts.clusters ?? counts.games),
            counts.clusters !== undefined && `of ${count(spec.games)} games`,
          ],
          [label(`${unit}s`), count(counts.units)],
          ["Replays", count(counts.replays)],
          ["Model calls", count(counts.modelCalls), callsPerReplay !== null && `${callsPerReplay.toFixed(1)} a replay`],
          ["Tokens in", compact(spend.promptTokens), `${compact(spend.cachedTokens)} cached`],
          ["Tokens out", compact(spend.completionTokens)],
          ...spendFigures("Cost", spend),
        ]}
      />
      <p className="small-text">
        The plan was fixed at launch: {counted(plan.primary.length, "primary outcome")},{" "}
        {counted(plan.contrasts.length, "contrast")}, their margins, and an end at {plan.looks.join(" or ")} {game}s.
        Its SHA-256 is <code className={styles.hash}>{plan.hash}</code>.
      </p>
      {looks.length > 0 && (
        <div>
          <h3>Looks before the end</h3>
          <ul className="bullets small-text">
            {looks.map(({ at, cause, games, size, replays }) => (
              <li key={at + cause}>
                {CAUSES[cause]} on {dateTime(at)}, after {games ?? "an unrecorded number"} of {counted(size, game)} and{" "}
                {counted(replays, "replay")}.
              </li>
            ))}
          </ul>
        </div>
      )}
      <details>
        <summary>The study file, with every default filled in</summary>
        <pre>
          {studyYaml(
            spec.scene
              ? { ...spec, scene: { ...spec.scene, items: `(${counted(counts.items ?? 0, "item")}, left out here)` } }
              : spec,
          )}
        </pre>
      </details>
    </Panel>
  );
}
