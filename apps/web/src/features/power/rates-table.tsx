import type { ConditionRates, OutcomeRates, Rate } from "@ceteris/features/power";
import type { ReactNode } from "react";
import { count, decimal, label, MISSING, percent } from "../../format";
import { boundCells, type CsvRow } from "../../saving/csv";
import { type Column, TablePanel } from "../../ui";

type Row = OutcomeRates & { games: number; callsPerStudy: number; effect: number | undefined };

function rate(measured: Rate | null | undefined): ReactNode {
  if (!measured) return MISSING;
  const [low, high] = measured.ci.map((bound) => (100 * bound).toFixed(1));
  return (
    <>
      {percent(measured.share)} <span className="muted">{`[${low}, ${high}]`}</span>
    </>
  );
}

function verdicts({ verdicts: shares }: Row): ReactNode {
  const given = Object.entries(shares ?? {}).filter(([, { hits }]) => hits > 0);
  return (
    given
      .map(([name, { share }]) => `${name === "small" ? "Found but small" : label(name)} ${percent(share, 0)}`)
      .join(", ") || MISSING
  );
}

function columnsOf(biased: boolean): Column<Row>[] {
  const number = (header: string, cell: Column<Row>["cell"]): Column<Row> => ({ header, cell, kind: "number" });
  return [
    { header: "Outcome", cell: ({ outcome, primary }) => (primary ? <strong>{outcome}</strong> : outcome) },
    number("Pooled effect", ({ effect }) => decimal(effect, 4)),
    number("Games", ({ games }) => count(games)),
    number(biased ? "Power" : "False alarms", ({ rejected }) => rate(rejected)),
    number("After Holm", ({ found }) => rate(found)),
    ...(biased
      ? [
          number("Points per 1,000 calls", ({ foundPerThousandCalls }) => decimal(100 * foundPerThousandCalls, 2)),
          number("Planned", ({ predicted }) => percent(predicted?.rejected?.mean ?? null)),
          number("With Holm", ({ predicted }) => percent(predicted?.found?.mean ?? null)),
        ]
      : []),
    number("Coverage", ({ coverage }) => rate(coverage)),
    number("Margin", ({ margin }) => margin ?? MISSING),
    { header: "Verdicts", cell: verdicts },
  ];
}

function flattened({ rejected, found, coverage, verdicts: shares, predicted, ...plain }: Row): CsvRow {
  const rates = [
    ...Object.entries({ rejected, found, coverage }),
    ...Object.entries(shares ?? {}).map(([name, share]) => [`verdict_${name}`, share] as const),
  ];
  const cells = rates.map(([name, measured]) => ({ [name]: measured?.share, ...boundCells(name, measured?.ci) }));
  return {
    ...plain,
    studies: found.of,
    predicted_rejected: predicted?.rejected?.mean,
    predicted_found: predicted?.found?.mean,
    ...Object.assign({}, ...cells),
  };
}

export function RatesTable({ condition }: { condition: ConditionRates }): ReactNode {
  const { name, bias, replay, callsPerReplay, truths, sizes } = condition;
  const rows = truths.flatMap(({ outcome, estimate }) =>
    sizes.flatMap(({ games, callsPerStudy, outcomes }) =>
      outcomes
        .filter((rates) => rates.outcome === outcome)
        .map((rates): Row => ({ ...rates, games, callsPerStudy, effect: estimate })),
    ),
  );
  const alarms = sizes.map(({ games, anyFound }) => `${percent(anyFound.primary.share)} at ${games} games`).join(", ");
  const claimed = sizes.flatMap(({ games, claims }) =>
    claims
      ? ` At ${games} items, ${percent(claims.falseModeration.share)} found a moderation that is not there, and ${percent(claims.removed.share)} said that the effect was removed.`
      : [],
  );
  return (
    <TablePanel
      title={name}
      hint={`${callsPerReplay?.toFixed(1) ?? "No"} calls a replay. Studies that found any primary outcome (in bold): ${alarms}.${claimed.join("")} Brackets hold exact 95% intervals. In effects and margins, shares are fractions.`}
      subject={name}
      csvRow={(row) => ({ bias, replay, ...flattened(row) })}
      columns={columnsOf(bias > 0)}
      rows={rows}
    />
  );
}
