import type { Transcript } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { CallDetail, UnitInfo } from "@ceteris/lab";
import { type ReactNode, useMemo } from "react";
import { useUrlState } from "../navigation/url-state";
import { Empty, Notice } from "../ui/states";
import { WhatIfDialog } from "../what-if/what-if-dialog";
import { type Branch, callsIn } from "./branch";
import { CallsDialog } from "./calls-dialog";
import { Feed } from "./feed";
import { sceneAt, sceneOf, speakerOf } from "./scene";
import { Seats } from "./seats";
import type { Skin } from "./skins/skin";
import type { StatementTools } from "./speech";
import { Stepper } from "./stepper";
import { sourcesOf } from "./trust";
import { TrustCharts } from "./trust-charts";
import styles from "./viewer.module.css";
import { VotesChart } from "./votes-chart";

interface Props {
  transcript: Transcript;
  skin: Skin;
  /** Set for a study's play, whose statements can be edited. */
  branch?: Branch;
  /** The model calls behind a step, for a play outside a study. */
  readCalls?(step: number): Promise<CallDetail[]>;
  /** The units whose replays fork from this play. */
  units?: readonly UnitInfo[];
  /** The position shown when the address names none. */
  start?: number;
}

export function Viewer({ transcript, skin, branch, readCalls, units = [], start = -1 }: Props): ReactNode {
  const url = useUrlState();
  const observer = transcript.seats.find(({ seat }) => seat === url.text("seat"))?.seat ?? null;
  const scene = useMemo(() => sceneOf(transcript, observer, skin), [transcript, observer, skin]);
  const statements = new Map(eventsOf(scene.events, "said").map((said) => [said.id, said]));
  const linked = statements.get(url.text("statement") ?? "");
  const wanted = url.whole("step") ?? linked?.position ?? start;
  const turn = scene.turns.findLast(({ position }) => position <= wanted) ?? scene.turns[0];
  if (!turn) return <Empty title="Nothing has been played yet" />;

  const now = sceneAt(scene, turn.position, skin);
  const onStep = (step: number): void => url.set({ step, statement: null }, "replace");
  const tools: StatementTools = {
    linked: linked?.id,
    onEdit: observer || !branch ? undefined : (edit) => url.set({ edit }, "replace"),
    link(id): ReactNode {
      const said = statements.get(id);
      const place = { step: null, statement: id };
      return (
        said && (
          <a
            href={url.href(place)}
            title={`${said.seat}: ${said.text}`}
            onClick={(event) => {
              event.preventDefault();
              url.set(place);
            }}
          >
            {id}
          </a>
        )
      );
    },
  };
  const read = branch ? (step: number) => callsIn(branch, step) : readCalls;
  const sources = sourcesOf(scene, skin);
  const source = sources.find((one) => one === url.text("trust")) ?? sources[0];
  const calls = observer ? undefined : url.whole("calls");
  const edited = observer ? undefined : statements.get(url.text("edit") ?? "");
  return (
    <div className="stack">
      <Stepper scene={scene} skin={skin} turn={turn} onStep={onStep} onObserver={(seat) => url.set({ seat })} />
      {observer && (
        <Notice>This is only what {observer} saw: delivered words, public events and its own secrets.</Notice>
      )}
      <Seats scene={now} skin={skin} speaker={speakerOf(turn)} />
      <div className={styles.columns}>
        <Feed
          scene={scene}
          skin={skin}
          position={turn.position}
          units={units}
          tools={tools}
          onStep={onStep}
          onCalls={read && ((calls) => url.set({ calls }, "replace"))}
        />
        <div className="stack">
          {skin.Board && <skin.Board scene={now} whole={scene} />}
          {(Object.keys(skin.ballotTitles).length > 0 || eventsOf(scene.events, "voted").length > 0) && (
            <VotesChart scene={now} skin={skin} />
          )}
          {source && (
            <TrustCharts
              scene={now}
              skin={skin}
              sources={sources}
              source={source}
              onSource={(trust) => url.set({ trust }, "replace")}
            />
          )}
          <p className="hint">
            <kbd>←</kbd> <kbd>→</kbd> move by a turn, and <kbd>[</kbd> <kbd>]</kbd> by a round.
          </p>
        </div>
      </div>
      {read && calls !== undefined && (
        <CallsDialog readCalls={read} step={calls} onClose={() => url.set({ calls: null, call: null }, "replace")} />
      )}
      {branch && edited && (
        <WhatIfDialog branch={branch} said={edited} onClose={() => url.set({ edit: null }, "replace")} />
      )}
    </div>
  );
}
