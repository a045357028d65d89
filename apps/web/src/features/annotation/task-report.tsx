import type { AnnotationTask, QuestionReport } from "@ceteris/features/annotation";
import type { Matches, RaterPair, Share } from "@ceteris/features/validation";
import { Download, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { counted, decimal, label, percent, shareInterval } from "../../format";
import { type Column, ConfusionTable, Empty, Figures, Panel, Table } from "../../ui";

const TITLES: Record<string, [title: string, matching: string]> = {
  strategy: ["Strategy", "A label matches when it is the strategy that the rewriter was asked for."],
  meaning: ["Meaning kept", "A label matches when it is yes."],
};

function detail({ hits, n, ci }: Share): string {
  return `${hits} of ${n}${ci ? ` ${shareInterval(ci)}` : ""}`;
}

function shareOf({ hits, n }: Share): string {
  return percent(n > 0 ? hits / n : null, 0);
}

function shareCell(share: Share): ReactNode {
  return (
    <>
      <strong>{shareOf(share)}</strong> <span className="muted">{detail(share)}</span>
    </>
  );
}

function tally(counts: Record<string, number>): string {
  const parts = Object.entries(counts).map(([name, count]) => `${label(name).toLowerCase()} ${count}`);
  return parts.join(", ") || "none";
}

function Pair({ pair: { a, b, n, agreed, ci, kappa, labels, confusion } }: { pair: RaterPair }): ReactNode {
  const share = { hits: agreed, n, ci };
  return (
    <div>
      <div className="padded">
        <Figures
          items={[
            [`${a} and ${b} agree`, shareOf(share), detail(share)],
            ["Cohen's κ", decimal(kappa, 3), kappa === null && n > 0 && "both used one label"],
          ]}
        />
      </div>
      <ConfusionTable
        title={`Labels of ${a} by those of ${b}`}
        corner={`${a} ↓ ${b} →`}
        labels={labels}
        confusion={confusion}
      />
    </div>
  );
}

function QuestionPanel({ task, report }: { task: AnnotationTask; report: QuestionReport }): ReactNode {
  const { question, pairs, consensus, unsettled, matches, byCondition } = report;
  const [title, matching] = TITLES[question] ?? [
    task.prompt,
    `The intended answer is the text of ${task.intended}, and the opposite is the other (${task.opposite}).`,
  ];
  const columns: Column<Matches & { condition: string }>[] = [
    { header: "Condition", cell: ({ condition }) => label(condition) },
    { header: pairs.length > 1 ? "All matched" : "Both matched", cell: ({ bothMatched }) => shareCell(bothMatched) },
    { header: "Consensus matched", cell: (row) => shareCell(row.consensus) },
  ];
  return (
    <Panel flush title={title} hint={`${matches ? matching : ""} Brackets hold exact 95% intervals.`}>
      {matches && (
        <Table
          label={`Matches of ${question}`}
          columns={columns}
          rows={[...byCondition, { condition: "all", ...matches }]}
        />
      )}
      {pairs.map((pair) => (
        <Pair key={`${pair.a} ${pair.b}`} pair={pair} />
      ))}
      <p className="padded hint">
        Consensus: {tally(consensus)}.{unsettled > 0 && ` It leaves out ${counted(unsettled, "item")} with none.`}
      </p>
    </Panel>
  );
}

export function TaskReport({ task }: { task: AnnotationTask }): ReactNode {
  const { report, id, name, simulated } = task;
  if (!report)
    return (
      <Empty icon={EyeOff} title="The report is hidden until everyone has finished">
        It would tell a rater, or the adjudicator, what the others chose.
      </Empty>
    );
  return (
    <>
      <div className="halves">
        {report.questions.map((question) => (
          <QuestionPanel key={question.question} task={task} report={question} />
        ))}
      </div>
      <div className="row spread">
        <p className="hint">
          {report.confidence.map(({ rater, counts }) => `Confidence of ${rater}: ${tally(counts)}. `)}
        </p>

        <a
          className="button"
          href={`/api/annotations/${id}/labels.csv`}
          download={`${name}-labels${simulated ? "-simulated" : ""}.csv`}
        >
          <Download /> All labels as CSV
        </a>
      </div>
    </>
  );
}
