import type { Transcript } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { ReplayDetail } from "@ceteris/features/study";
import { GitFork, ScrollText, Split } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { type Params, useApi } from "../../../api";
import { label } from "../../../format";
import { paths } from "../../../navigation/paths";
import { Link, NeedsServer, Panel, Tag } from "../../../ui";
import {
  CONTROL,
  gameViewOf,
  meanTrust,
  nameIn,
  readingsOf,
  replayName,
  roundNameOf,
  type Skin,
  speakerOf,
  type Turn,
  TurnLines,
} from "../../../viewer";
import { align } from "./align";
import styles from "./replay.module.css";

interface Play {
  title: string;
  name: string;
  transcript: Transcript;
  firstChange: ReplayDetail["firstChange"];
  /** The play in the step-through viewer. */
  href(query: Params): string;
}

/** `parent` is the replay that a what-if forked from, if it was not the baseline game. */
function playsOf(detail: ReplayDetail, replays: readonly ReplayDetail[], parent: string | null): Play[] {
  const { study, unit, baseline } = detail;
  const original: Play = {
    title: "Baseline",
    name: parent ? "the replay that was edited" : "as first played",
    transcript: baseline,
    firstChange: null,
    href: (query) => (parent ? paths.replay(parent, { view: "steps", ...query }) : paths.game(study, unit.game, query)),
  };
  const replayed = replays.flatMap((replay): Play[] => {
    const { id, arm, transcript, firstChange } = replay;
    const href = (query: Params): string => paths.replay(id, { view: "steps", ...query });
    const title = arm === CONTROL ? "Control" : "Treatment";
    return transcript ? [{ title, name: replayName(replay, unit.replays), transcript, firstChange, href }] : [];
  });
  return [original, ...replayed];
}

interface CellProps {
  play: Play;
  turn: Turn | undefined;
  /** The baseline's turn in the same row. */
  original: Turn | undefined;
  unit: ReplayDetail["unit"];
  skin: Skin;
}

function Cell({ play, turn, original, unit, skin }: CellProps): ReactNode {
  const name = (
    <span className={styles.play}>
      <Tag>{play.title}</Tag>
    </span>
  );
  if (!turn)
    return (
      <div className={styles.cell}>
        <p className="hint">{name} No such turn.</p>
      </div>
    );
  const { position, phase, probes } = turn;
  const { seats } = play.transcript;
  const speaker = speakerOf(turn);
  const changed = play.firstChange?.position === position;
  const [reading] = readingsOf({ seats, events: [], probes }, skin, "probe");
  const trust = reading ? meanTrust(reading, unit.speaker) : null;
  function link(id: string): ReactNode {
    const said = eventsOf(play.transcript.events, "said").find((event) => event.id === id);
    return (
      said && (
        <Link href={play.href({ statement: id })} title={`${said.seat}: ${said.text}`}>
          {id}
        </Link>
      )
    );
  }
  return (
    <div className={styles.cell} data-first-change={changed} id={changed ? `change-in-${play.title}` : undefined}>
      <div className="row spread">
        <div className="row">
          {name}
          <strong>{speaker ? nameIn(seats, speaker) : label(phase)}</strong>
          {speaker && <span className="muted">{phase}</span>}
          {position === unit.fork && <Tag icon={GitFork}>Fork</Tag>}
          {changed && (
            <Tag tone="warn" icon={Split}>
              First changed decision
            </Tag>
          )}
        </div>
        <NeedsServer>
          <Link
            className="button quiet small"
            href={play.href({ step: position, calls: position })}
            title="Prompts"
            aria-label={`Prompts of this turn in the ${play.title.toLowerCase()}`}
          >
            <ScrollText />
          </Link>
        </NeedsServer>
      </div>
      {trust !== null && (
        <p>
          {skin.suspicionOf ? "Suspicion of" : "Trust in"} {unit.speaker}{" "}
          {turn.events.length > 0 ? "before this turn" : "at the end"}: <strong>{trust.toFixed(1)}%</strong>
        </p>
      )}
      <TurnLines
        turn={turn}
        skin={skin}
        seats={seats}
        tools={{ link }}
        omniscient
        baseline={eventsOf(original?.events ?? [], "voted")}
      />
    </div>
  );
}

export function SideBySide({
  detail,
  replays,
  skin,
}: {
  detail: ReplayDetail;
  replays: readonly ReplayDetail[];
  skin: Skin;
}): ReactNode {
  const { unit } = detail;
  const whatIf = useApi("GET /api/what-ifs/{id}", { id: detail.whatIf ?? "" }, { enabled: detail.whatIf !== null });
  const plays = playsOf(detail, replays, whatIf.data?.replay ?? null);
  const probeOnly = endsAtProbe(detail);
  const rows = align(
    plays.map(({ transcript }, column) =>
      gameViewOf(transcript, null, skin).turns.filter(({ position }) =>
        probeOnly && column === 0 ? position === unit.fork : position >= unit.fork,
      ),
    ),
  );
  return (
    <Panel
      flush
      title="From the fork on"
      hint={`All before the fork is the same. ${probeOnly ? "These replays end with a probe, right after the forked turn." : `The control shows how far the ${roundNameOf(skin)} drifts with no rewriting.`}`}
    >
      <div style={{ "--plays": plays.length } as CSSProperties}>
        <div className={`${styles.row} ${styles.heads}`}>
          {plays.map(({ title, name, firstChange, href }, column) => (
            <div key={title} className={styles.cell}>
              <h3>
                {title} <span className="muted">· {name}</span>
              </h3>
              <span className="small-text">
                {column === 0 && <Link href={href({ step: unit.fork })}>Read what came before</Link>}
                {column > 0 &&
                  !probeOnly &&
                  (firstChange ? (
                    <a href={`#change-in-${title}`}>First to decide otherwise: {firstChange.seats.join(", ")}</a>
                  ) : (
                    "Words aside, every decision is as in the baseline"
                  ))}
              </span>
            </div>
          ))}
        </div>
        {rows.map(({ turns }) => (
          <div key={turns.map((turn) => turn?.position).join()} className={styles.row}>
            {plays.map((play, column) => (
              <Cell key={play.title} play={play} turn={turns[column]} original={turns[0]} unit={unit} skin={skin} />
            ))}
          </div>
        ))}
      </div>
    </Panel>
  );
}

/** Whether a replay is probe-only: the forked turn, a survey, and no more play. */
export function endsAtProbe({ transcript, unit: { fork } }: ReplayDetail): boolean {
  return transcript?.result === null && transcript.steps.length === fork + 1;
}
