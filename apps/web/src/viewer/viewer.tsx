import type { Transcript } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { UnitInfo } from "@ceteris/features/study";
import type { CallDetail } from "@ceteris/runner";
import { type ComponentType, type ReactNode, useMemo } from "react";
import { useUrlState } from "../navigation/url-state";
import { Empty, Link, Notice, useHasServer } from "../ui";
import { type Branch, callsIn, type EditProps } from "./branch";
import { CallsDialog } from "./calls-dialog";
import { Feed } from "./feed";
import { gameViewAt, gameViewOf, speakerOf } from "./game-view";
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
  /** Opens when a statement of `branch` is edited. */
  EditDialog?: ComponentType<EditProps>;
  /** The model calls behind a step, for a play outside a study. */
  readCalls?(step: number): Promise<CallDetail[]>;
  /** The units whose replays fork from this play. */
  units?: readonly UnitInfo[];
  /** The position shown when the address names none. */
  start?: number;
}

export function Viewer({ transcript, skin, branch, EditDialog, readCalls, units = [], start = -1 }: Props): ReactNode {
  const url = useUrlState();
  const live = useHasServer() ? branch : undefined;
  const observer = transcript.seats.find(({ seat }) => seat === url.text("seat"))?.seat ?? null;
  const view = useMemo(() => gameViewOf(transcript, observer, skin), [transcript, observer, skin]);
  const statements = new Map(eventsOf(view.events, "said").map((said) => [said.id, said]));
  const linked = statements.get(url.text("statement") ?? "");
  const wanted = url.whole("step") ?? linked?.position ?? start;
  const turn = view.turns.findLast(({ position }) => position <= wanted) ?? view.turns[0];
  if (!turn) return <Empty title="Nothing has been played yet" />;

  const now = gameViewAt(view, turn.position, skin);
  const onStep = (step: number): void => url.set({ step, statement: null }, "replace");
  const tools: StatementTools = {
    linked: linked?.id,
    onEdit: observer || !live ? undefined : (edit) => url.set({ edit }, "replace"),
    link(id): ReactNode {
      const said = statements.get(id);
      const place = { step: null, statement: id };
      return (
        said && (
          <Link
            href={url.href(place)}
            title={`${said.seat}: ${said.text}`}
            onClick={(event) => {
              event.preventDefault();
              url.set(place);
            }}
          >
            {id}
          </Link>
        )
      );
    },
  };
  const read = live ? (step: number) => callsIn(live, step) : readCalls;
  const sources = sourcesOf(view, skin);
  const source = sources.find((one) => one === url.text("trust")) ?? sources[0];
  const calls = observer ? undefined : url.whole("calls");
  const edited = observer ? undefined : statements.get(url.text("edit") ?? "");
  const lastVote = eventsOf(view.events, "voted").at(-1);
  return (
    <div className="stack">
      <Stepper view={view} skin={skin} turn={turn} onStep={onStep} onObserver={(seat) => url.set({ seat })} />
      {observer && (
        <Notice>This is only what {observer} saw: delivered words, public events and its own secrets.</Notice>
      )}
      <Seats view={now} skin={skin} speaker={speakerOf(turn)} />
      <div className={styles.columns}>
        <Feed
          view={view}
          skin={skin}
          position={turn.position}
          units={units}
          replay={branch?.replay}
          tools={tools}
          onStep={onStep}
          onCalls={read && ((calls) => url.set({ calls }, "replace"))}
        />
        <div className="stack">
          {skin.Board && <skin.Board view={now} whole={view} />}
          {(Object.keys(skin.ballotTitles).length > 0 || eventsOf(view.events, "voted").length > 0) && (
            <VotesChart view={now} skin={skin} />
          )}
          {source && (
            <TrustCharts
              view={now}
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
      {read && calls !== undefined && <CallsDialog readCalls={read} step={calls} />}
      {live && edited && EditDialog && (
        <EditDialog
          branch={live}
          said={edited}
          afterLastVote={lastVote !== undefined && lastVote.position < edited.position}
          onClose={() => url.set({ edit: null }, "replace")}
        />
      )}
    </div>
  );
}
