import type { Agreement } from "@ceteris/stats";
import type { ReactNode } from "react";
import { count, decimal, shareInterval } from "../../format";
import { SaveCsv } from "../../saving/save-button";
import { ConfusionTable, Figures, Panel } from "../../ui";

/** `against` names the labels that run down the matrix. The judge's run across. */
export function AgreementPanel({ against, agreement }: { against: string; agreement: Agreement }): ReactNode {
  const { n, agreed, ci, kappa, labels, confusion } = agreement;
  const rows = labels
    .map((given, index) => ({ given, counts: confusion[index] ?? [] }))
    .filter(({ counts }) => counts.some(Boolean));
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
          ["Cohen's κ", decimal(kappa, 3)],
          ["Agreed", count(agreed), `of ${count(n)}`],
          ["Exact 95% interval", shareInterval(ci)],
        ]}
      />
      <ConfusionTable title={`Confusion with ${against}`} corner="Judged as →" labels={labels} confusion={confusion} />
    </Panel>
  );
}
