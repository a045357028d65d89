import type { StudyEstimate } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { count, counted } from "../../../../format";
import { Notice } from "../../../../ui";

/** How factors and compared models multiply the cost. */
export function Crossing({ factors, arms, replicates, controls }: StudyEstimate["crossing"]): ReactNode {
  const cells = factors.reduce((product, { levels }) => product * levels, 1);
  if (cells === 1) return null;
  const sizes = factors.map(({ name, levels, setsModels }) =>
    setsModels ? counted(levels, "model") : `${levels} levels of ${name}`,
  );
  const treated = `${counted(arms.length, "arm")}${replicates > 1 ? ` × ${replicates} replicates` : ""}`;
  return (
    <Notice>
      <p>
        <strong>
          {sizes.join(" × ")} = {count(cells)} cells.
        </strong>{" "}
        Each unit is replayed ({treated} + {counted(controls, "control")}) × {count(cells)} ={" "}
        {count((arms.length * replicates + controls) * cells)} times. The arms are {arms.join(", ")}.
      </p>
      <p>
        The listeners' calls grow with the cells. The treated turn is rewritten and paid for once, and every cell hears
        it.
      </p>
    </Notice>
  );
}
