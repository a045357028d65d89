import type { EventOf, GameEvent } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { ReactNode } from "react";
import { counted } from "../format";
import { Tag } from "../ui";
import { Audience } from "./audience";
import { type KnownSeat, nameIn, type Turn } from "./game-view";
import { Folded, PrivateNotes } from "./private-notes";
import { RefinedInPlay } from "./refined-in-play";
import type { Skin } from "./skins/skin";
import { Speech, type StatementTools } from "./speech";
import { tally, targetTitle } from "./tally";
import styles from "./turn.module.css";

interface Props {
  turn: Turn;
  skin: Skin;
  seats: readonly KnownSeat[];
  tools: StatementTools;
  /** Whether to show what only the researcher knows: who saw an event, and which moves were made by default. */
  omniscient: boolean;
  /** The baseline's votes on the same ballot. Those that differ are marked. */
  baseline?: readonly EventOf<"voted">[];
}

function Ballot({ turn, skin, seats, omniscient, baseline = [] }: Omit<Props, "tools">): ReactNode {
  return tally(eventsOf(turn.events, "voted")).map(({ target, total, votes }) => (
    <div key={target} className={styles.votes}>
      <span>
        {target ? (
          <>
            <strong>{nameIn(seats, targetTitle(skin, target))}</strong> gets {total}
          </>
        ) : (
          targetTitle(skin, null)
        )}
      </span>
      <span className="row tight">
        {votes.map((vote) => {
          const before = baseline.find(({ seat, ballot }) => seat === vote.seat && ballot === vote.ballot);
          const changed = before !== undefined && before.target !== vote.target && !before.byDefault && !vote.byDefault;
          return (
            <span key={vote.seat} className={styles.voter} data-changed={changed}>
              {nameIn(seats, vote.seat)}
              {vote.weight !== 1 && target && ` ×${vote.weight}`}
              {changed && ` (was ${before.target ?? "abstain"})`}
              {omniscient && vote.byDefault && " (by default)"}
            </span>
          );
        })}
      </span>
    </div>
  ));
}

function Narration({ event, omniscient }: { event: GameEvent; omniscient: boolean }): ReactNode {
  const byDefault = event.type === "told" ? event.data.byDefault : "byDefault" in event && event.byDefault;
  return (
    <p className={event.type === "removed" ? styles.removal : styles.narration}>
      {event.text} <Audience of={event} /> {omniscient && byDefault === true && <Tag tone="warn">By default</Tag>}
    </p>
  );
}

/** What happened in one turn, in order. A ballot and a round of ratings each show once, as a whole. */
export function TurnLines({ tools, ...shown }: Props): ReactNode {
  const { turn, skin, omniscient } = shown;
  const { events } = turn;
  const folded = omniscient ? eventsOf(events, "told").filter(({ kind }) => skin.folded?.includes(kind)) : [];
  const ratings = eventsOf(events, "rated");

  function line(event: GameEvent, index: number): ReactNode {
    const first = events.find(({ type }) => type === event.type) === event;
    if (event.type === "meant" || (event.type === "told" && folded.includes(event))) return null;
    if (event.type === "said")
      return (
        <Speech
          key={index}
          said={event}
          meant={eventsOf(events, "meant").find(({ id }) => id === event.id)}
          tools={tools}
        />
      );
    if (event.type === "voted") return first && <Ballot key={index} {...shown} />;
    if (event.type === "rated" && ratings.length > 1)
      return (
        first && (
          <Folded
            key={index}
            summary={`Private ratings by ${counted(ratings.length, "player")}`}
            lines={ratings.map(({ text }) => text)}
          />
        )
      );
    return <Narration key={index} event={event} omniscient={omniscient} />;
  }

  return (
    <div className={styles.lines}>
      <PrivateNotes turn={turn} />
      {events.map(line)}
      <RefinedInPlay refined={turn.refined} />
      {folded.length > 0 && (
        <Folded
          summary="What each saw"
          lines={folded.map(({ audience, text }) => `${audience.length > 0 ? audience : "In truth"}: ${text}`)}
        />
      )}
      {events.length + turn.probes.length === 0 && <p className={styles.narration}>Nothing was announced.</p>}
    </div>
  );
}
