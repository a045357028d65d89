import type { Interaction } from "@ceteris/experiment";
import type { Findings } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { contrastLabel, count, label, pValue } from "../../../format";
import { useNouns } from "../../../runs";
import { type Column, TablePanel } from "../../../ui";

export function ModelDifferences({ findings: { interactions, outcomes, level } }: { findings: Findings }): ReactNode {
  const { unit } = useNouns();
  const columns: Column<Interaction>[] = [
    { header: "Contrast", cell: ({ contrast }) => contrastLabel(contrast) },
    { header: "Outcome", cell: ({ outcome }) => outcomes.find(({ name }) => name === outcome)?.label },
    {
      header: "Result",
      cell: ({ pHolm }) =>
        pHolm !== null && pHolm <= level ? <strong>The models differ</strong> : "No clear difference",
    },
    { header: "p", kind: "number", cell: ({ p }) => pValue(p) },
    { header: "Corrected p", kind: "number", cell: ({ pHolm }) => pValue(pHolm) },
    { header: label(`${unit}s`), kind: "number", cell: ({ units }) => count(units) },
  ];
  return (
    <TablePanel
      title="Do the models differ?"
      hint="One test of arm × model, over all the models at once. That an effect is found in one model and not in another does not show that they differ."
      label="Arm by model"
      columns={columns}
      rows={interactions}
    />
  );
}
