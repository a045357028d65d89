import type { Scene } from "@ceteris/experiment";
import type { GameDetail } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { cellText } from "../../../format";
import { useUrlState } from "../../../navigation/url-state";
import { Notice, Panel, StatusTag } from "../../../ui";
import { CallsDialog, callsIn } from "../../../viewer";
import { NamedTexts } from "./long-text";
import { Turns } from "./turns";

export function ItemView({ detail, scene }: { detail: GameDetail; scene: Scene }): ReactNode {
  const { study, game, status, error, item, fields = {}, transcript, checkpoints } = detail;
  const url = useUrlState();
  const step = url.whole("calls");
  const units = checkpoints.flatMap((checkpoint) => checkpoint.units);
  const leftOut = [...new Set(units.flatMap((unit) => unit.leftOut))];
  const shown = Object.entries(fields).filter(([name]) => name !== scene.conversation);
  return (
    <>
      {error && <Notice tone="bad">{error}</Notice>}
      {status === "done" && units.length === 0 && <Notice tone="warn">Nothing in this item can be replayed.</Notice>}
      {leftOut.length > 0 && <Notice>A treated turn here had nothing to change for {leftOut.join(", ")}.</Notice>}
      <Panel
        flush
        title={`Item ${game}`}
        hint={`In cluster ${item?.cluster}, and in its original wording. Open an arm to see the answers to it.`}
        actions={status !== "done" && <StatusTag status={status} />}
      >
        <Turns
          scene={scene}
          branch={{ study, game }}
          transcript={transcript}
          units={units}
          onCalls={(calls) => url.set({ calls }, "replace")}
        />
      </Panel>
      {shown.length > 0 && (
        <Panel title="Its fields">
          <NamedTexts texts={shown.map(([name, value]) => [name, cellText(value)])} />
        </Panel>
      )}
      {step !== undefined && <CallsDialog step={step} readCalls={(at) => callsIn({ study, game }, at)} />}
    </>
  );
}
