import type { RunState } from "@ceteris/lab";
import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";

/** A finished run offers to try its failed jobs again, if it has any. */
export function PauseOrResume({
  run: { status, progress },
  pausing,
  onPause,
  onResume,
}: {
  run: Pick<RunState, "status" | "progress">;
  pausing: boolean;
  onPause(): void;
  onResume(): void;
}): ReactNode {
  if (status === "running")
    return (
      <button type="button" className="button" disabled={pausing} onClick={onPause}>
        <Pause /> Pause
      </button>
    );
  if (status !== "paused" && !(status === "done" && progress.failed > 0)) return null;
  return (
    <button type="button" className="button primary" onClick={onResume}>
      <Play /> {status === "paused" ? "Resume" : "Rerun failed"}
    </button>
  );
}
