import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { label } from "../format";
import { Button } from "../ui";
import type { GameView, Turn } from "./game-view";
import type { Skin } from "./skins/skin";
import styles from "./viewer.module.css";

interface Props {
  view: GameView;
  skin: Skin;
  turn: Turn;
  onStep(position: number): void;
  onObserver(seat: string): void;
}

export function Stepper({ view, skin, turn, onStep, onObserver }: Props): ReactNode {
  const { turns } = view;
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
      // A list keeps the focus once a seat is chosen from it, and is left the keys for up and down.
      const taken = (event.target as Element).closest("input:not([type=range]), textarea, [role=dialog]");
      const move = moves.find(({ key }) => key === event.key);
      if (!move || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (move.to) onStep(move.to.position);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const where = `${skin.roundTitle(turn.round)} · ${label(turn.phase)}`;
  return (
    <div className={`panel ${styles.controls}`}>
      <div className="row tight">
        {moves.map(({ key, name, Icon, to }) => (
          <Button
            key={key}
            look="icon"
            aria-label={name}
            aria-keyshortcuts={key}
            title={`${name} (${key})`}
            disabled={!to}
            onClick={() => to && onStep(to.position)}
          >
            <Icon />
          </Button>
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
        <select value={view.observer ?? ""} onChange={({ target }) => onObserver(target.value)}>
          <option value="">The researcher</option>
          {view.seats.map(({ seat }) => (
            <option key={seat}>{seat}</option>
          ))}
        </select>
      </label>
    </div>
  );
}
