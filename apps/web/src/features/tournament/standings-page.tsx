"use client";

import type { Difference, TournamentResult } from "@ceteris/features/tournament";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { count, counted, difference, interval, label, level, pValue, spendFigures } from "../../format";
import type { CsvRow } from "../../saving/csv";
import { type Column, Empty, Figures, Notice, TablePanel } from "../../ui";
import { RatesChart } from "./rates-chart";
import { useTournament } from "./tournament-frame";
import { lineUpLabel, scaleOf, sliceLabel } from "./words";

const LEVEL = 0.05;

const DIFFERENCES: Column<Difference>[] = [
  { header: "Over", cell: sliceLabel },
  { header: "Entrants", kind: "prose", cell: ({ a, b }) => `${a} − ${b}` },
  { header: "Difference", kind: "number", cell: (row) => difference(row.estimate, scaleOf(row)) },
  { header: "95% interval", kind: "number", cell: (row) => interval(row.ci, scaleOf(row)) },
  { header: "p", kind: "number", cell: ({ p }) => pValue(p) },
  { header: "Holm p", kind: "number", cell: ({ pHolm }) => pValue(pHolm) },
  { header: "Deals", kind: "number", cell: ({ deals }) => count(deals) },
  {
    header: "Verdict",
    kind: "prose",
    cell: ({ a, b, estimate, pHolm }) =>
      pHolm <= LEVEL ? <strong>{estimate > 0 ? a : b} does better</strong> : <span className="muted">Not clear</span>,
  },
];

function Differences(table: { title: string; hint: string; rows: readonly Difference[] }): ReactNode {
  const csvRow = ({ ci, ...row }: Difference): CsvRow => ({ ...row, low: ci?.[0], high: ci?.[1] });
  return <TablePanel {...table} subject={table.title} columns={DIFFERENCES} csvRow={csvRow} />;
}

function LineUps({ lineUps, wins = {}, scores = {} }: TournamentResult): ReactNode {
  type Row = (typeof lineUps)[number];
  const figure = (header: string, cell: Column<Row>["cell"]): Column<Row> => ({ header, kind: "number", cell });
  const columns: Column<Row>[] = [
    { header: "Line-up", kind: "prose", cell: ({ lineUp }) => lineUpLabel(lineUp) },
    figure("Games", ({ games }) => count(games)),
    ...Object.keys(wins).map((camp) => figure(`Won by ${camp}`, (row) => count(row.wins?.[camp] ?? 0))),
    ...Object.keys(scores).map((name) => figure(label(name), (row) => level(row.scores?.[name], "points"))),
  ];
  return (
    <TablePanel
      title="Line-ups"
      hint={`Every finished game, even if its deal is not complete.${Object.keys(scores).length > 0 ? " A score is the mean over the table." : ""}`}
      csvRow={({ lineUp, games, wins, scores }) => ({ lineUp: lineUpLabel(lineUp), games, ...wins, ...scores })}
      columns={columns}
      rows={lineUps}
    />
  );
}

export function StandingsPage(): ReactNode {
  const tournament = useTournament();
  const { settings, rates, differences, notes, deals, clusters, games, scores, spend, modelCalls } = tournament;
  const unit = `Over ${counted(deals, "complete deal")}, with 95% intervals that count each ${clusters < deals ? "cluster" : "deal"} once.`;
  const judged = `Scores by ${settings.judge}. ${unit} An interval needs six.`;
  return (
    <>
      {notes.map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
      {tournament.status === "done" && (
        <section className="panel padded" aria-label="Size">
          <Figures
            items={[
              ["Deals", count(deals)],
              ["Games", count(games)],
              ["Model calls", count(modelCalls)],
              ...spendFigures("Cost", spend),
            ]}
          />
        </section>
      )}
      {deals === 0 && (
        <Empty icon={Hourglass} title="No deal is complete">
          A deal counts once every line-up has played it.
        </Empty>
      )}
      <RatesChart
        title={scores ? "Mean scores" : "Win rates by side"}
        hint={scores ? judged : `Sides are as dealt, and weigh equally in the figure for all. ${unit}`}
        rates={rates.filter(({ over }) => over !== "role")}
        notes={notes}
      />
      <Differences
        title="Paired differences"
        hint="Each pair on the same deals, by a sign-flip test of whole deals. Holm's correction covers this table. An interval needs six deals."
        rows={differences.filter(({ primary }) => primary)}
      />
      <RatesChart
        title="Win rates by role"
        hint={`Roles are as dealt. ${unit}`}
        rates={rates.filter(({ over }) => over === "role")}
        notes={notes}
      />
      <Differences
        title="Exploratory differences"
        hint="Corrected as a family of their own."
        rows={differences.filter(({ primary }) => !primary)}
      />
      <LineUps {...tournament} />
    </>
  );
}
