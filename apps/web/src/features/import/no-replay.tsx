import type { ReactNode } from "react";
import { Notice } from "../../ui";

export function NoReplay(): ReactNode {
  return (
    <Notice>
      Imported games can't be replayed. A replay runs the same rules, prompts and players again from a checkpoint, and a
      log holds only what they did once.
    </Notice>
  );
}
