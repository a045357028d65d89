import type { Agreement } from "@ceteris/study/validation";
import type { ReactNode } from "react";
import { count, MISSING, percent } from "../format/numbers";
import { label } from "../format/words";
import { SaveCsv } from "../saving/save-button";
import { Figures } from "../ui/figures";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";

export function shareInterval(ci: Agreement["ci"]): string {
  return ci ? `[${percent(ci[0], 0)}, ${percent(ci[1], 0)}]` : MISSING;
}

/** `against` names the labels that run down the matrix. The judge's run across. */
export function AgreementPanel({ against, agreement }: { against: string; agreement: Agreement }): ReactNode {
  const { n, agreed, ci, kappa, labels, confusion } = agreement;
  const rows = labels
    .map((given, index) => ({ given, counts: confusion[index] ?? [] }))
    .filter(({ counts }) => counts.some(Boolean));
  const columns: Column<(typeof rows)[number]>[] = [
    { header: "Judged as →", cell: ({ given }) => label(given) },
    ...labels.map((name, index): (typeof columns)[number] => ({
      header: label(name),
      kind: "number",
      cell: ({ given, counts }) => (given === name ? <strong>{counts[index]}</strong> : counts[index]),
    })),
  ];
  const csv = rows.map(({ given, counts }) => ({
    against: given,
    ...Object.fromEntries(labels.map((name, index) => [`judged_${name}`, counts[index]])),
  }));
  return (
    <Panel
      title={`The judge against ${against}`}
      actions={<SaveCsv subject={`confusion with ${against}`} rows={() => csv} />}
    >
      <Figures
        items={[
          ["Cohen's κ", kappa === null ? MISSING : kappa.toFixed(3).replace("-", "−")],
          ["Agreed", count(agreed), `of ${count(n)}`],
          ["Exact 95% interval", shareInterval(ci)],
        ]}
      />
      <Table label={`Confusion with ${against}`} columns={columns} rows={rows} rowKey={({ given }) => given} />
    </Panel>
  );
}
