import type { EventOf, GameEvent, ProbeAnswer } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../format/numbers";
import { Tag } from "../ui/tags";
import type { Turn } from "./scene";
import { Speech, type StatementTools } from "./speech";
import { tally } from "./tally";
import styles from "./turn.module.css";

interface Props {
  turn: Turn;
  tools: StatementTools;
  /** Whether to show what only the researcher knows: who saw an event, and which moves were made by default. */
  omniscient: boolean;
  /** The baseline's votes on the same ballot. Those that differ are marked. */
  baseline?: readonly EventOf<"voted">[];
}

function Ballot({ turn, omniscient, baseline = [] }: Omit<Props, "tools">): ReactNode {
  return tally(eventsOf(turn.events, "voted")).map(({ target, total, votes }) => (
    <div key={target} className={styles.pile}>
      <span>
        {target ? (
          <>
            <strong>{target}</strong> gets {total}
          </>
        ) : (
          "Abstain"
        )}
      </span>
      <span className="row tight">
        {votes.map((vote) => {
          const before = baseline.find(({ seat, ballot }) => seat === vote.seat && ballot === vote.ballot);
          const changed = before !== undefined && before.target !== vote.target && !before.byDefault && !vote.byDefault;
          return (
            <span key={vote.seat} className={styles.voter} data-changed={changed}>
              {vote.seat}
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

function probeText({ seat, scores }: ProbeAnswer): string {
  const reads = Object.entries(scores ?? {}).map(
    ([target, measures]) => `${target} ${Object.values(measures).join("/")}`,
  );
  return `${seat}: ${scores ? reads.join(", ") : "no valid answer"}`;
}

function Folded({ summary, lines }: { summary: string; lines: readonly string[] }): ReactNode {
  return (
    <details>
      <summary>{summary}</summary>
      <ul className={styles.narration}>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </details>
  );
}

function Narration({ event, omniscient }: { event: GameEvent; omniscient: boolean }): ReactNode {
  const byDefault = event.type === "told" ? event.data.byDefault : "byDefault" in event && event.byDefault;
  return (
    <p className={event.type === "removed" ? styles.removal : styles.narration}>
      {event.text}{" "}
      {event.audience !== "all" && (
        <span className={styles.private}>
          <Lock /> {event.audience.length > 0 ? `only ${event.audience.join(", ")}` : "no seat"}
        </span>
      )}{" "}
      {omniscient && byDefault === true && <Tag tone="warn">By default</Tag>}
    </p>
  );
}

/** What happened in one turn, in order. A ballot and a round of ratings each show once, as a whole. */
export function TurnLines({ turn, tools, omniscient, baseline }: Props): ReactNode {
  const { events, probes } = turn;
  const ratings = eventsOf(events, "rated");
  const measures = Object.keys(Object.values(probes.find(({ scores }) => scores)?.scores ?? {})[0] ?? {});

  function line(event: GameEvent, index: number): ReactNode {
    const first = events.find(({ type }) => type === event.type) === event;
    if (event.type === "meant") return null;
    if (event.type === "said")
      return (
        <Speech
          key={index}
          said={event}
          meant={eventsOf(events, "meant").find(({ id }) => id === event.id)}
          tools={tools}
        />
      );
    if (event.type === "voted")
      return first && <Ballot key={index} turn={turn} omniscient={omniscient} baseline={baseline} />;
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
      {probes.length > 0 && (
        <Folded
          summary={`Probe of ${counted(probes.length, "player")}, just before`}
          lines={[`Each shows ${measures.join(" / ").replaceAll("_", " ")}.`, ...probes.map(probeText)]}
        />
      )}
      {events.map(line)}
      {events.length === 0 && <p className={styles.narration}>Nothing was announced.</p>}
    </div>
  );
}
