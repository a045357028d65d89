import type { NaturalPlay, StrategyTable } from "@ceteris/features/validation";
import type { ReactNode } from "react";
import { count, label, MISSING, percent, pValue } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { useNouns } from "../../runs";
import { pick } from "../../saving/csv";
import { Check, type Column, type Figure, Figures, Panel, TablePanel } from "../../ui";
import { JudgedTable } from "./judged-table";
import { countColumns, ShareChart, STRATEGIES } from "./share-chart";

type Row = StrategyTable["rows"][number] & { title: string };

const COLUMNS: Column<Row>[] = [
  { header: "Table", cell: ({ title }) => <span className="muted">{title}</span> },
  { header: "Group", cell: ({ group }) => group },
  ...countColumns<Row>(Object.keys(STRATEGIES)),
  { header: "All", kind: "number", cell: ({ n }) => count(n) },
];

const SHUFFLES: Partial<Record<StrategyTable["by"], string>> = {
  role: "roles within games",
  trust: "labels within groups of one speaker, game and act",
};

const titleOf = ({ by, camp }: StrategyTable): string => `By ${by}${camp ? ` (${camp})` : ""}`;

function notesOn({ by, camp, test, note }: StrategyTable): string[] {
  const notes = [
    test &&
      `χ² ${test.statistic.toFixed(2)}, p ${pValue(test.p)}, from ${count(test.draws)} shuffles of ${SHUFFLES[by]}, in the ${count(test.strata)} where that can change the table.`,
    note,
    camp === "wolves" && "A wolf's rating is its confidence in a guess at a role, and not trust.",
  ];
  return notes.filter((line) => typeof line === "string");
}

export function NaturalView({ all, unanimous, unlabelled, utterances }: NaturalPlay): ReactNode {
  const nouns = useNouns();
  const url = useUrlState();
  const strict = url.text("labels") === "unanimous";
  const { n, counts, tables } = strict ? unanimous : all;
  const shares = Object.keys(STRATEGIES).map(
    (name): Figure => [label(name), percent(n === 0 ? null : (counts[name] ?? 0) / n)],
  );
  const rows = tables.flatMap((table) => table.rows.map((row): Row => ({ ...row, title: titleOf(table) })));
  return (
    <>
      <section className="panel padded stack" aria-label="Strategies in all">
        <Figures
          items={[["Utterances", count(n), unlabelled > 0 && `and ${count(unlabelled)} with no label`], ...shares]}
        />
        <Check
          label={`Only unanimous labels (${count(unanimous.n)} of ${count(all.n)})`}
          checked={strict}
          onChange={(checked) => url.set({ labels: checked ? "unanimous" : null }, "replace")}
        />
      </section>
      <div className="halves">
        {tables.map((table) =>
          table.rows.length === 0 ? (
            <Panel key={titleOf(table)} title={titleOf(table)}>
              <p className="muted">{table.note}</p>
            </Panel>
          ) : (
            <ShareChart
              key={titleOf(table)}
              title={`${titleOf(table)}${strict ? ", unanimous" : ""}`}
              palette={STRATEGIES}
              rows={table.rows}
              notes={notesOn(table)}
            />
          ),
        )}
      </div>
      <TablePanel title="Counts" columns={COLUMNS} rows={rows} />
      <JudgedTable
        title="Labelled utterances"
        rows={strict ? utterances.filter(({ judged }) => judged.unanimous) : utterances}
        key={String(strict)}
        columns={[
          { header: label(nouns.game), kind: "number", cell: ({ game }) => game },
          { header: "Speaker", cell: ({ speaker, role }) => `${speaker}, ${role}` },
          { header: "Act", cell: ({ act }) => act ?? MISSING },
        ]}
        csvRow={(row) => pick(row, ["game", "id", "speaker", "role", "camp", "phase", "act", "trust"])}
      />
    </>
  );
}
