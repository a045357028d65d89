import { Ban, Package, Pause, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../api/client";
import { useRequest } from "../api/queries";
import { Button, Confirm, Failure } from "../ui";
import { DeleteButton } from "./delete-button";
import { ResumeDialog } from "./resume-dialog";
import { isUnfinished, type Run } from "./run";

export interface ControlsProps {
  run: Run;
  /** What kind of run it is, such as `study`. */
  noun: string;
  /** The buttons say the noun, to tell them from those of the study on the same page. */
  named?: boolean;
  /** Given for a run that may be resumed with another. */
  concurrency?: number;
  /** The page to go to once it is deleted, where this one is its own. */
  leaveFor?: string;
}

/** What can be done with anything that is stored as a run, imported games too. */
export function KeepOrDelete({ id, name, leaveFor }: { id: string; name?: ReactNode; leaveFor?: string }): ReactNode {
  return (
    <>
      <a className="button" href={`/api/runs/${id}/export`} download>
        <Package /> Export{name}
      </a>
      <DeleteButton id={id} label={<>Delete{name}</>} leaveFor={leaveFor} />
    </>
  );
}

/** The buttons that a run of any kind has. A finished one offers to try its failed jobs again, if it has any. */
export function RunControls({ run, noun, named, concurrency, leaveFor }: ControlsProps): ReactNode {
  const { id, status, progress } = run;
  const [dialog, setDialog] = useState<"resume" | "cancel">();
  const pause = useRequest(() => call("POST /api/runs/{id}/pause", { id }));
  const close = (): void => setDialog(undefined);
  const name = named && ` the ${noun}`;
  return (
    <>
      {status === "running" && (
        <Button disabled={pause.isPending} onClick={() => pause.mutate()}>
          <Pause /> Pause{name}
        </Button>
      )}
      {(status === "paused" || (status === "done" && progress.failed > 0)) && (
        <Button look="primary" onClick={() => setDialog("resume")}>
          <Play /> {status === "paused" ? <>Resume{name}</> : "Rerun failed"}
        </Button>
      )}
      {isUnfinished(run) && (
        <Button onClick={() => setDialog("cancel")}>
          <Ban /> Cancel{name}
        </Button>
      )}
      {status !== "running" && <KeepOrDelete id={id} name={name} leaveFor={leaveFor} />}
      <Failure error={pause.error} />
      {dialog === "resume" && <ResumeDialog run={run} concurrency={concurrency} onClose={close} />}
      {dialog === "cancel" && (
        <Confirm
          danger
          title={`Cancel this ${noun}?`}
          description="It stops for good. What it has finished is kept and shown. To stop for now, pause instead."
          yes={`Cancel the ${noun}`}
          no="Keep it"
          send={() => call("POST /api/runs/{id}/cancel", { id })}
          onClose={close}
        />
      )}
    </>
  );
}
