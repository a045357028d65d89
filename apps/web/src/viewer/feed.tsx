import type { UnitInfo } from "@ceteris/lab";
import { GitFork, Moon, ScrollText } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useRef } from "react";
import { label } from "../format/words";
import { ReplayLinks } from "../replay/replay-links";
import { nameIn, type Scene, speakerOf } from "./scene";
import type { Skin } from "./skins/skin";
import type { StatementTools } from "./speech";
import { TurnLines } from "./turn-lines";
import styles from "./viewer.module.css";

interface Props {
  scene: Scene;
  skin: Skin;
  position: number;
  units: readonly UnitInfo[];
  tools: StatementTools;
  onStep(position: number): void;
  onCalls?(position: number): void;
}

export function Feed({ scene, skin, position, units, tools, onStep, onCalls }: Props): ReactNode {
  const feed = useRef<HTMLElement>(null);
  const omniscient = scene.observer === null;
  useEffect(() => {
    const box = feed.current;
    const current = box?.querySelector<HTMLElement>(`[data-position="${position}"]`);
    // Only the feed scrolls, so that the controls stay where the pointer is.
    if (box && current) box.scrollTop = current.offsetTop - 60;
  }, [position, scene.observer]);

  return (
    <section ref={feed} className={`panel ${styles.feed}`} aria-label="Transcript">
      {scene.turns.map((turn, index) => {
        const speaker = speakerOf(turn);
        const night = skin.nightPhases.includes(turn.phase);
        const forks = omniscient
          ? units.filter(({ fork, replays }) => fork === turn.position && replays.length > 0)
          : [];
        const role = scene.seats.find(({ seat }) => seat === speaker)?.role;
        return (
          <Fragment key={turn.position}>
            {scene.turns[index - 1]?.round !== turn.round && (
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
                    {speaker ? nameIn(scene.seats, speaker) : (skin.turnTitle?.(turn.events) ?? label(turn.phase))}
                  </strong>
                  {speaker && <span className="muted">{[role, turn.phase].filter(Boolean).join(" · ")}</span>}
                </button>
                {omniscient && onCalls && turn.position >= 0 && (
                  <button type="button" className="button quiet small" onClick={() => onCalls(turn.position)}>
                    <ScrollText /> Prompts
                  </button>
                )}
              </div>
              <TurnLines turn={turn} skin={skin} seats={scene.seats} tools={tools} omniscient={omniscient} />
              {forks.map(({ unit, speaker, replays }) => (
                <div key={unit} className={`row ${styles.forks}`}>
                  <span className="row tight hint">
                    <GitFork /> Replays for {speaker}
                  </span>
                  <ReplayLinks replays={replays} />
                </div>
              ))}
            </article>
          </Fragment>
        );
      })}
    </section>
  );
}
