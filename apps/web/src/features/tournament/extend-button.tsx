import type { TournamentResult } from "@ceteris/features/tournament";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api";
import { counted } from "../../format";
import { type Extension, ResumeDialog } from "../../runs";
import { CountInput, DialogButton } from "../../ui";

export function ExtendButton({ tournament }: { tournament: TournamentResult }): ReactNode {
  const { settings, lineUps, spend } = tournament;
  const extend: Extension = {
    description: "Play more deals with the same line-ups. Adding deals is noted with the results.",
    field: (
      <CountInput
        label="Deals in all"
        help={`It has ${settings.deals} now, of ${counted(lineUps.length, "game")} each.`}
        name="games"
        path={["deals"]}
        required
        min={settings.deals + 1}
        defaultValue={settings.deals + 10}
      />
    ),
    send: ({ games: deals = settings.deals, budgetUsd = spend.budgetUsd }) =>
      call("POST /api/tournaments", { body: { ...settings, deals, budgetUsd } }),
  };
  return (
    <DialogButton icon={Plus} label="Extend">
      {(close) => <ResumeDialog run={tournament} extend={extend} onClose={close} />}
    </DialogButton>
  );
}
