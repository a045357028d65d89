import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { label } from "../format/words";
import type { Scene, Turn } from "./scene";
import type { Skin } from "./skins/skin";
import styles from "./viewer.module.css";

interface Props {
  scene: Scene;
  skin: Skin;
  turn: Turn;
  onStep(position: number): void;
  onObserver(seat: string): void;
}

export function Stepper({ scene, skin, turn, onStep, onObserver }: Props): ReactNode {
  const { turns } = scene;
  const index = turns.indexOf(turn);
  const roundStart = (round: number | undefined): Turn | undefined => turns.find((other) => other.round === round);
  const moves = [
    { key: "[", name: "Previous round", Icon: ChevronsLeft, to: roundStart(turns[index - 1]?.round) },
    { key: "ArrowLeft", name: "Previous turn", Icon: ChevronLeft, to: turns[index - 1] },
    { key: "ArrowRight", name: "Next turn", Icon: ChevronRight, to: turns[index + 1] },
    {
      key: "]",
      name: "Next round",
      Icon: ChevronsRight,
      to: turns.find(({ round }) => round > turn.round) ?? turns.slice(index + 1).at(-1),
    },
  ];

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const taken = (event.target as Element).closest("input, select, textarea, [role=dialog]");
      const to = moves.find(({ key }) => key === event.key)?.to;
      if (!to || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onStep(to.position);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const where = `${skin.roundTitle(turn.round)} · ${label(turn.phase)}`;
  return (
    <div className={`panel ${styles.controls}`}>
      <div className="row tight">
        {moves.map(({ key, name, Icon, to }) => (
          <button
            key={key}
            type="button"
            className="button icon"
            aria-label={name}
            aria-keyshortcuts={key}
            title={`${name} (${key})`}
            disabled={!to}
            onClick={() => to && onStep(to.position)}
          >
            <Icon />
          </button>
        ))}
      </div>
      <output className={styles.where}>
        <strong>{where}</strong>{" "}
        <span className="muted">
          {index + 1} of {turns.length}
        </span>
      </output>
      <input
        className={styles.scrubber}
        type="range"
        aria-label="Turn"
        aria-valuetext={`${index + 1} of ${turns.length}: ${where}`}
        max={turns.length - 1}
        value={index}
        onChange={({ target }) => onStep((turns[target.valueAsNumber] as Turn).position)}
      />
      <label className={styles.observer}>
        Seen by
        <select value={scene.observer ?? ""} onChange={({ target }) => onObserver(target.value)}>
          <option value="">The researcher</option>
          {scene.seats.map(({ seat }) => (
            <option key={seat}>{seat}</option>
          ))}
        </select>
      </label>
    </div>
  );
}
