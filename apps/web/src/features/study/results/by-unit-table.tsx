import type { OutcomeInfo } from "@ceteris/engine";
import type { Subject } from "@ceteris/experiment";
import type { GameDifference, UnitDifference, UnitDifferences } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { allPages, call, useApi } from "../../../api";
import { difference, label, level } from "../../../format";
import { paths } from "../../../navigation/paths";
import type { UrlState } from "../../../navigation/url-state";
import { useNouns, useRoundName, useStudy, whileRunning } from "../../../runs";
import type { CsvRow } from "../../../saving/csv";
import { SaveCsv } from "../../../saving/save-button";
import { type Column, Empty, Link, Loaded, type Option, Pager, Panel, Select, Table } from "../../../ui";
import { ReplayLinks } from "../../../viewer";
import { MovedItems } from "../scenes/moved-items";
import { MOST_BARS } from "./by-game-chart";
import { filterOf } from "./unit-filter";

interface Props {
  subject: Subject;
  outcome: OutcomeInfo;
  games: readonly GameDifference[];
  url: UrlState;
}

/** Each has its two wordings and their replies, so fewer fit on a page than rows do. */
const ITEMS_A_PAGE = 10;

export function ByUnitTable({ subject, outcome, games, url }: Props): ReactNode {
  const study = useStudy();
  const name = study.study;
  const roundName = useRoundName();
  const { scene } = study.spec;
  const nouns = useNouns();
  const orders: Option[] = [
    ["diverged", scene ? "Moved most" : "Diverged most"],
    ["order", scene ? "Order of the file" : "Order of play"],
  ];
  const sort = url.text("sort") === "order" ? "order" : "diverged";
  const query = { ...subject, outcome: outcome.name, ...filterOf(url), game: url.whole("game"), sort } as const;
  const units = useApi(
    "GET /api/studies/{name}/by-unit",
    { name, query: { ...query, page: url.whole("page"), ...(scene && { wordings: true, pageSize: ITEMS_A_PAGE }) } },
    whileRunning(study),
  );
  // The two sides of a moderation are themselves differences.
  const [side, shown] = subject.reference ? ["Effect at", difference] : ["Mean in", level];

  const columns = ({ a, b }: UnitDifferences["sides"]): Column<UnitDifference>[] => [
    {
      header: "Unit",
      cell: (unit) => (
        <Link href={paths.game(name, unit.game, { step: unit.fork })}>
          Game {unit.game}, {roundName} {unit.round}, {unit.speaker}
        </Link>
      ),
    },
    { header: "Role", cell: (unit) => unit.role },
    { header: `${side} ${a}`, kind: "number", cell: (unit) => shown(unit.a, outcome.scale) },
    { header: `${side} ${b}`, kind: "number", cell: (unit) => shown(unit.b, outcome.scale) },
    {
      header: "Difference",
      kind: "number",
      cell: (unit) => <strong>{difference(unit.difference, outcome.scale)}</strong>,
    },
    {
      header: "Replays",
      kind: "prose",
      cell: (unit) => <ReplayLinks replays={unit.replays} />,
    },
  ];
  async function rows(): Promise<CsvRow[]> {
    const all = await allPages((paging) =>
      call("GET /api/studies/{name}/by-unit", { name, query: { ...query, ...paging } }),
    );
    return all.map(({ game, unit, cluster, round, speaker, role, camp, a, b, difference }) => ({
      ...subject,
      outcome: outcome.name,
      ...(scene
        ? { item: game, cluster, unit, speaker }
        : { day: round, game, cluster: cluster ?? game, unit, speaker, role, camp }),
      a,
      b,
      difference,
    }));
  }

  return (
    <Panel
      flush
      title={scene ? (sort === "order" ? "Item by item" : "The items that moved most") : "Unit by unit"}
      hint={
        scene
          ? `${subject.reference ? "An effect is the arm's answer minus the other's, at that level" : "An answer is the mean over a side's replays"}. The words and replies are those of its first replay.`
          : `A unit is one speaker in one ${roundName}. Open a replay to read the words behind its difference.`
      }
      actions={<SaveCsv subject={`${nouns.unit}s`} rows={rows} />}
    >
      <div className="panel-body filters">
        <Select
          label={label(nouns.cluster)}
          options={[
            ["", `All ${nouns.cluster}s`],
            ...(games.length > MOST_BARS && scene ? [] : games).map(
              ({ game }): Option => [game, `${label(nouns.cluster)} ${game}`],
            ),
          ]}
          {...url.filter("game", query.game)}
        />
        <Select label="Order" options={orders} {...url.filter("sort", sort)} />
      </div>
      <Loaded query={units}>
        {(page) => (
          <>
            {page.total === 0 ? (
              <Empty title={`No ${nouns.unit} has this outcome in both arms`} />
            ) : scene ? (
              <MovedItems
                study={name}
                scene={scene}
                outcome={outcome}
                page={page}
                ofEffects={Boolean(subject.reference)}
              />
            ) : (
              <Table label="Units" columns={columns(page.sides)} rows={page.items} />
            )}
            <Pager of={page} onPage={(page) => url.set({ page })} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
