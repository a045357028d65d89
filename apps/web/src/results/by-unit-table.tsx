import type { OutcomeInfo } from "@ceteris/engine";
import type { GameDifference, UnitDifference } from "@ceteris/lab";
import Link from "next/link";
import type { ReactNode } from "react";
import { allPages, call } from "../api/client";
import { useApi } from "../api/queries";
import { difference, level } from "../format/numbers";
import { armsOf } from "../format/words";
import { paths } from "../navigation/paths";
import type { UrlState } from "../navigation/url-state";
import { ReplayLinks } from "../replay/replay-links";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { useRoundName, useStudy, whileRunning } from "../study/study-context";
import { type Option, Select } from "../ui/fields";
import { Panel } from "../ui/panel";
import { Empty, Loaded } from "../ui/states";
import { type Column, Pager, Table } from "../ui/table";
import { filterOf } from "./unit-filter";

interface Props {
  contrast: string;
  model: string | undefined;
  outcome: OutcomeInfo;
  games: readonly GameDifference[];
  url: UrlState;
}

const ORDERS: Option[] = [
  ["diverged", "Diverged most"],
  ["order", "Order of play"],
];

export function ByUnitTable({ contrast, model, outcome, games, url }: Props): ReactNode {
  const study = useStudy();
  const name = study.study;
  const roundName = useRoundName();
  const sort = url.text("sort") === "order" ? "order" : "diverged";
  const query = { contrast, model, outcome: outcome.name, ...filterOf(url), game: url.whole("game"), sort } as const;
  const units = useApi(
    "GET /api/studies/{name}/by-unit",
    { name, query: { ...query, page: url.whole("page") } },
    whileRunning(study),
  );
  const [a, b] = armsOf(contrast);

  const columns: Column<UnitDifference>[] = [
    {
      header: "Unit",
      cell: (unit) => (
        <Link href={paths.game(name, unit.game, { step: unit.fork })} prefetch={false}>
          Game {unit.game}, {roundName} {unit.round}, {unit.speaker}
        </Link>
      ),
    },
    { header: "Role", cell: (unit) => unit.role },
    { header: `Mean in ${a}`, kind: "number", cell: (unit) => level(unit.a, outcome.scale) },
    { header: `Mean in ${b}`, kind: "number", cell: (unit) => level(unit.b, outcome.scale) },
    {
      header: "Difference",
      kind: "number",
      cell: (unit) => <strong>{difference(unit.difference, outcome.scale)}</strong>,
    },
    {
      header: "Replays",
      kind: "prose",
      cell: (unit) => <ReplayLinks replays={unit.replays.filter(({ arm }) => arm === a || arm === b)} />,
    },
  ];
  async function rows(): Promise<CsvRow[]> {
    const all = await allPages((paging) =>
      call("GET /api/studies/{name}/by-unit", { name, query: { ...query, ...paging } }),
    );
    return all.map(({ replays, leftOut, fork, round, ...unit }) => ({
      contrast,
      model,
      outcome: outcome.name,
      day: round,
      ...unit,
    }));
  }

  return (
    <Panel
      flush
      title="Unit by unit"
      hint={`A unit is one speaker in one ${roundName}. Open a replay to read the words behind its difference.`}
      actions={<SaveCsv subject="units" rows={rows} />}
    >
      <div className="panel-body filters">
        <Select
          label="Game"
          value={query.game}
          options={[["", "All games"], ...games.map(({ game }): Option => [game, `Game ${game}`])]}
          onChange={(game) => url.set({ game, page: null })}
        />
        <Select label="Order" value={sort} options={ORDERS} onChange={(sort) => url.set({ sort, page: null })} />
      </div>
      <Loaded query={units}>
        {(page) => (
          <>
            {page.total === 0 ? (
              <Empty title="No unit has this outcome in both arms" />
            ) : (
              <Table label="Units" columns={columns} rows={page.items} rowKey={(unit) => `${unit.game} ${unit.unit}`} />
            )}
            <Pager of={page} onPage={(page) => url.set({ page })} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
