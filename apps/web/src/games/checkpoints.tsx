import type { GameDetail, UnitInfo } from "@ceteris/lab";
import Link from "next/link";
import type { ReactNode } from "react";
import { counted } from "../format/numbers";
import { paths } from "../navigation/paths";
import { ReplayLinks } from "../replay/replay-links";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { Empty } from "../ui/states";
import { type Column, Table } from "../ui/table";
import type { Skin } from "../viewer/skins/skin";
import { roundNameOf } from "../viewer/skins/skins";

function csvRows({ game, unit, speaker, role, replays }: UnitInfo): CsvRow[] {
  return replays.map((replay) => ({ game, unit, speaker, role, ...replay }));
}

export function Checkpoints({ detail, skin }: { detail: GameDetail; skin: Skin }): ReactNode {
  const { study, game, checkpoints } = detail;
  if (checkpoints.length === 0)
    return (
      <Empty title={detail.status === "done" ? "This game has no checkpoint" : "No checkpoint yet"}>
        One is made for each {roundNameOf(skin)} in which the players have talked.
      </Empty>
    );
  const columns: Column<UnitInfo>[] = [
    {
      header: "Speaker",
      cell: ({ speaker, fork }) => (
        <Link href={paths.game(study, game, { step: fork })} prefetch={false}>
          {speaker}'s turn
        </Link>
      ),
    },
    { header: "Role", cell: ({ role }) => role },
    { header: "Replays", kind: "prose", cell: ({ replays }) => <ReplayLinks replays={replays} /> },
    { header: "Left out of", cell: ({ leftOut }) => <span className="muted">{leftOut.join(", ") || "no arm"}</span> },
  ];
  return checkpoints.map(({ round, units }) => {
    const title = skin.roundTitle(round);
    return (
      <Panel
        key={round}
        flush
        title={title}
        hint={`${counted(units.length, "unit")}. All of a unit's replays fork at the same turn.`}
        actions={<SaveCsv subject={`game ${game} ${title}`} rows={() => units.flatMap(csvRows)} />}
      >
        <Table label={`Units of ${title}`} columns={columns} rows={units} rowKey={({ unit }) => unit} />
      </Panel>
    );
  });
}
