import type { GameEvent } from "@ceteris/engine";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./turn.module.css";

/** Marks an event that not everyone saw. */
export function Audience({ of: { audience } }: { of: GameEvent }): ReactNode {
  return (
    audience !== "all" && (
      <span className={styles.private}>
        <Lock /> {audience.length > 0 ? `only ${audience.join(", ")}` : "no seat"}
      </span>
    )
  );
}
