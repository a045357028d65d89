import type { GameDetail, UnitInfo } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { counted } from "../../../format";
import { paths } from "../../../navigation/paths";
import type { CsvRow } from "../../../saving/csv";
import { type Column, Empty, Link, TablePanel } from "../../../ui";
import { ReplayLinks, roundNameOf, type Skin } from "../../../viewer";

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
      cell: ({ speaker, fork }) => <Link href={paths.game(study, game, { step: fork })}>{speaker}'s turn</Link>,
    },
    { header: "Role", cell: ({ role }) => role },
    { header: "Replays", kind: "prose", cell: ({ replays }) => <ReplayLinks replays={replays} /> },
    { header: "Left out of", cell: ({ leftOut }) => <span className="muted">{leftOut.join(", ") || "no arm"}</span> },
  ];
  return checkpoints.map(({ round, units }) => {
    const title = skin.roundTitle(round);
    return (
      <TablePanel
        key={round}
        title={title}
        hint={`${counted(units.length, "unit")}. All of a unit's replays fork at the same turn.`}
        subject={`game ${game} ${title}`}
        csvRow={csvRows}
        label={`Units of ${title}`}
        columns={columns}
        rows={units}
      />
    );
  });
}
