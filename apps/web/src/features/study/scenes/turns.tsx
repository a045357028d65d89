import type { Transcript } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { Scene } from "@ceteris/experiment";
import type { UnitInfo } from "@ceteris/features/study";
import { Pencil, ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { useUrlState } from "../../../navigation/url-state";
import { Button, NeedsServer, Tag } from "../../../ui";
import { type Branch, ReplayLinks } from "../../../viewer";
import { WhatIfDialog } from "../../what-if";
import { LongText } from "./long-text";
import styles from "./scenes.module.css";

interface Props {
  scene: Scene;
  branch: Branch;
  transcript: Transcript;
  units: readonly UnitInfo[];
  /** Shows the calls behind a turn that a model spoke. */
  onCalls?(position: number): void;
}

/** An item's turns in order, with the replays that fork at each treated one. */
export function Turns({ scene, branch, transcript: { seats, steps, events }, units, onCalls }: Props): ReactNode {
  const url = useUrlState();
  const lastFork = Math.max(...units.map(({ fork }) => fork));
  const spoken = eventsOf(events, "said");
  const edited = spoken.find(({ id }) => id === url.text("edit"));
  return (
    <>
      <ol aria-label="Turns">
        {steps.map(({ moves }, position) => {
          const [speaker] = Object.keys(moves);
          const name = seats.find(({ seat }) => seat === speaker)?.name;
          const said = spoken.find((event) => event.position === position);
          const told = eventsOf(events, "told").filter((event) => event.position === position);
          const unit = units.find(({ fork }) => fork === position);
          // What follows the last treated turn is played again, and a recorded reply is what an outcome is taken from.
          const isEditable = position <= lastFork && (scene.turns !== undefined || speaker === scene.treat);
          const isByModel = scene.turns !== undefined && scene.turns[position]?.say === undefined;
          return (
            <li key={position} className={styles.turn} data-treated={unit !== undefined}>
              <strong>{name ? `${name} (${speaker})` : speaker}</strong>
              <div className="stack tight">
                {said && (
                  <p>
                    <LongText text={said.text} />
                  </p>
                )}
                {told.map(({ text }, index) => (
                  <p key={index} className="hint">
                    <LongText text={text} />
                  </p>
                ))}
                {!said && told.length === 0 && (
                  <p className="hint">{position > lastFork ? "A model speaks here in each replay." : "No words."}</p>
                )}
                {unit && (
                  <div className="row">
                    <Tag tone="info">Treated</Tag>
                    {!branch.replay && <ReplayLinks replays={unit.replays} />}
                  </div>
                )}
              </div>
              <div className="row tight">
                <NeedsServer>
                  {said && isByModel && onCalls && (
                    <Button look="quiet small" onClick={() => onCalls(position)}>
                      <ScrollText /> Prompts
                    </Button>
                  )}
                  {said && isEditable && (
                    <Button
                      look="quiet small"
                      aria-label={`What if ${said.id} were said otherwise`}
                      onClick={() => url.set({ edit: said.id }, "replace")}
                    >
                      <Pencil /> What if
                    </Button>
                  )}
                </NeedsServer>
              </div>
            </li>
          );
        })}
      </ol>
      {edited && <WhatIfDialog branch={branch} said={edited} onClose={() => url.set({ edit: null }, "replace")} />}
    </>
  );
}
