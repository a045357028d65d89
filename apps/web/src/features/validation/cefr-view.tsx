import type { Levels } from "@ceteris/features/validation";
import type { ReactNode } from "react";
import { counted, label } from "../../format";
import { useNouns } from "../../runs";
import { TablePanel } from "../../ui";
import { ContrastsChart } from "./contrasts-chart";
import { conditionName } from "./names";

import { ShareChart } from "./share-chart";

const BANDS = { A: "var(--orange)", B: "var(--grey)", C: "var(--blue)" };

export function CefrView({ bands, contrasts, evidence }: Levels): ReactNode {
  const nouns = useNouns();
  const unrated = bands.reduce((sum, band) => sum + band.unrated, 0);
  return (
    <>
      <div className="halves">
        <ShareChart
          title="CEFR bands"
          hint="A is a basic user, B an independent one, and C a proficient one."
          palette={BANDS}
          rows={bands.map(({ arm, counts }) => ({ group: conditionName(arm), counts }))}
          notes={unrated > 0 ? [`Left out: ${counted(unrated, "passage")} that got no band with a true quote.`] : []}
        />
        {contrasts.length > 0 && (
          <ContrastsChart
            title="Differences in band"
            hint="One band higher is +1. p is uncorrected."
            axis="Bands"
            rows={contrasts}
          />
        )}
      </div>
      <TablePanel
        paged
        subject="Evidence"
        title="Evidence"
        hint="Each quote was found in its passage."
        rows={evidence}
        columns={[
          { header: label(nouns.game), kind: "number", cell: ({ game }) => game },
          { header: "Speaker", cell: ({ seat }) => seat },
          { header: "Condition", cell: ({ arm }) => conditionName(arm) },
          { header: "Band", cell: ({ band }) => <strong>{band}</strong> },
          { header: "Quote", kind: "prose", cell: ({ quote }) => quote },
        ]}
        csvRow={(row) => ({ ...row })}
      />
    </>
  );
}
