import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../api/client";
import { Button, DialogButton, Failure, Loaded, Modal, Notice } from "../ui";

interface Props {
  id: string;
  label: ReactNode;
  /** The page to go to afterwards, where this one is the run's own. */
  leaveFor?: string;
}

function DeleteDialog({ id, leaveFor, onClose }: Omit<Props, "label"> & { onClose(): void }): ReactNode {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: ["deletion", id],
    queryFn: () => call("GET /api/runs/{id}/deletion", { id }),
    gcTime: 0,
  });
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: () => call("POST /api/runs/{id}/delete", { id }),
    // Nothing of it may stay in memory, since its name is free again.
    onSuccess: () =>
      leaveFor ? window.location.replace(leaveFor) : client.invalidateQueries({ type: "active" }).then(onClose),
  });
  return (
    <Modal
      title="Delete for good?"
      description="This can't be undone. Export it first to keep a copy."
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ name, noun, goes, stays, obstacle }) => (
          <>
            <p>
              This deletes the {noun} <strong>{name}</strong>
              {goes.length > 0 ? ", with:" : "."}
            </p>
            {goes.length > 0 && (
              <ul>
                {goes.map((each) => (
                  <li key={each}>{each}</li>
                ))}
              </ul>
            )}
            {stays.length > 0 && <p>{stays.join(" ")}</p>}
            {obstacle && <Notice tone="warn">{obstacle}</Notice>}
            <Failure error={error} />
            <div className="row end">
              <Button onClick={onClose}>Keep it</Button>
              <Button look="danger" disabled={obstacle !== null || isPending || isSuccess} onClick={() => mutate()}>
                Delete the {noun}
              </Button>
            </div>
          </>
        )}
      </Loaded>
    </Modal>
  );
}

/** Deletes a run of any kind, once it has shown what goes with it. */
export function DeleteButton({ label, ...run }: Props): ReactNode {
  return (
    <DialogButton icon={Trash2} label={label}>
      {(close) => <DeleteDialog {...run} onClose={close} />}
    </DialogButton>
  );
}
