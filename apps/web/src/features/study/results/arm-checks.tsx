import type { ArmCheck } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { count, label, MISSING, percent } from "../../../format";
import { paths } from "../../../navigation/paths";
import { useNouns, useOutcomes, useStudy, whileRunning } from "../../../runs";
import type { CsvRow } from "../../../saving/csv";
import { SaveCsv } from "../../../saving/save-button";
import { type Column, Link, Loaded, Notice, Panel, Table } from "../../../ui";
import styles from "./results.module.css";

function outOf(part: number, whole: number): string {
  if (whole === 0) return MISSING;
  return part === 0 ? "0" : `${count(part)} (${part / whole < 0.0005 ? "< 0.1%" : percent(part / whole)})`;
}

function csvRow({ missing, ...check }: ArmCheck): CsvRow {
  return {
    ...check,
    ...Object.fromEntries(Object.entries(missing).map(([name, total]) => [`missing_${name}`, total])),
  };
}

export function ArmChecks(): ReactNode {
  const study = useStudy();
  const outcomes = useOutcomes();
  const { unit } = useNouns();
  const query = useApi("GET /api/studies/{name}/checks", { name: study.study }, whileRunning(study));

  function missing(check: ArmCheck): ReactNode {
    const gaps = Object.entries(check.missing).filter(([, total]) => total > 0);
    const named = gaps.map(
      ([name, total]) => `${outcomes.find((outcome) => outcome.name === name)?.label ?? name}: ${count(total)}`,
    );
    return (
      <span className="hint">
        {named.length > 0
          ? named.map((text) => (
              <span key={text}>
                <span className={styles.gap}>{text}</span>{" "}
              </span>
            ))
          : "None"}
      </span>
    );
  }
  function fallbacks({ arm, fallbacks, rewrites }: ArmCheck): ReactNode {
    const text = outOf(fallbacks, rewrites);
    return fallbacks > 0 ? <Link href={paths.rewrites(study.study, { arm, verdict: "fallback" })}>{text}</Link> : text;
  }
  const columns: Column<ArmCheck>[] = [
    { header: "Arm", cell: ({ arm }) => <strong>{arm}</strong> },
    { header: "Replays", kind: "number", cell: ({ replays }) => count(replays) },
    { header: "Rewrites", kind: "number", cell: ({ rewrites }) => count(rewrites) },
    { header: "Fallbacks", kind: "number", cell: fallbacks },
    { header: "Tokens changed", kind: "number", cell: ({ tokensChanged }) => percent(tokensChanged, 0) },
    { header: "Invalid answers", kind: "number", cell: (check) => outOf(check.invalidAnswers, check.calls) },
    { header: label(`${unit}s left out`), kind: "number", cell: ({ unitsLeftOut }) => count(unitsLeftOut) },
    { header: "Rerun", kind: "number", cell: ({ rerun }) => count(rerun) },
    { header: "Failed", kind: "number", cell: ({ failed }) => count(failed) },
    { header: "Missing outcomes", kind: "prose", cell: missing },
  ];
  return (
    <Panel
      flush
      title="What could undermine the effects"
      hint="A fallback delivered the original words, because the gate refused the rewrite twice. A turn is left out when it held nothing for the arm to rewrite. Filters do not apply here."
      actions={query.data && <SaveCsv subject="checks" rows={() => query.data.map(csvRow)} />}
    >
      <Loaded query={query}>
        {(checks) => (
          <>
            <Table label="Checks by arm" columns={columns} rows={checks} />
            {checks.map(
              ({ arm, caution }) =>
                caution && (
                  <div key={arm} className="panel-body">
                    <Notice tone="warn">
                      <strong>{arm}.</strong> {caution}
                    </Notice>
                  </div>
                ),
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
