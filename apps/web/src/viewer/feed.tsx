import type { UnitInfo } from "@ceteris/features/study";
import { GitFork, Moon, ScrollText } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useRef } from "react";
import { label } from "../format";
import { Button } from "../ui";
import { type GameView, nameIn, speakerOf } from "./game-view";
import { ReplayLinks } from "./replay-links";
import type { Skin } from "./skins/skin";
import type { StatementTools } from "./speech";
import { TurnLines } from "./turn-lines";
import styles from "./viewer.module.css";

/** In pixels. */
const ROOM_ABOVE = 60;
const LEAST_IN_SIGHT = 120;

interface Props {
  view: GameView;
  skin: Skin;
  position: number;
  units: readonly UnitInfo[];
  /** The replay that is shown, if it is one. */
  replay?: string;
  tools: StatementTools;
  onStep(position: number): void;
  onCalls?(position: number): void;
}

export function Feed({ view, skin, position, units, replay, tools, onStep, onCalls }: Props): ReactNode {
  const feed = useRef<HTMLElement>(null);
  const omniscient = view.observer === null;
  useEffect(() => {
    const box = feed.current;
    const current = box?.querySelector<HTMLElement>(`[data-position="${position}"]`);
    if (!box || !current) return;
    // Only the feed scrolls, so that the controls stay where the pointer is. Its foot may be below the window's, and
    // the last turns need that much room beneath them to be brought into sight.
    const tallest = Number.parseFloat(getComputedStyle(box).maxHeight);
    const inSight = Math.max(LEAST_IN_SIGHT, innerHeight - box.getBoundingClientRect().top);
    box.style.paddingBottom = `${Math.max(0, tallest - inSight)}px`;
    box.scrollTop = current.offsetTop - Math.max(0, Math.min(ROOM_ABOVE, inSight - current.offsetHeight));
  }, [position, view.observer]);

  return (
    <section ref={feed} className={`panel ${styles.feed}`} aria-label="Transcript">
      {view.turns.map((turn, index) => {
        const speaker = speakerOf(turn);
        const night = skin.nightPhases.includes(turn.phase);
        const forks = omniscient
          ? units.filter(({ fork, replays }) => fork === turn.position && replays.length > 0)
          : [];
        const known = view.seats.find(({ seat }) => seat === speaker)?.role;
        const role = known && skin.dealt ? `dealt ${known}` : known;
        return (
          <Fragment key={turn.position}>
            {view.turns[index - 1]?.round !== turn.round && (
              <h2 className={styles.round}>{skin.roundTitle(turn.round)}</h2>
            )}
            <article
              className={styles.turn}
              data-position={turn.position}
              data-night={night}
              aria-current={turn.position === position ? "step" : undefined}
            >
              <div className="row spread">
                <button type="button" className={styles.turnTitle} onClick={() => onStep(turn.position)}>
                  {night && <Moon />}
                  <strong>
                    {speaker ? nameIn(view.seats, speaker) : (skin.turnTitle?.(turn.events) ?? label(turn.phase))}
                  </strong>
                  {speaker && <span className="muted">{[role, turn.phase].filter(Boolean).join(" · ")}</span>}
                </button>
                {omniscient && onCalls && turn.position >= 0 && (
                  <Button look="quiet small" onClick={() => onCalls(turn.position)}>
                    <ScrollText /> Prompts
                  </Button>
                )}
              </div>
              <TurnLines turn={turn} skin={skin} seats={view.seats} tools={tools} omniscient={omniscient} />
              {forks.map(({ unit, speaker, replays }) => (
                <div key={unit} className={`row ${styles.forks}`}>
                  <span className="row tight hint">
                    <GitFork /> Replays for {speaker}
                  </span>
                  <ReplayLinks replays={replays} current={replay} />
                </div>
              ))}
            </article>
          </Fragment>
        );
      })}
    </section>
  );
}
