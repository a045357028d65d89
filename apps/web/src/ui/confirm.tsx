import type { ReactNode } from "react";
import { useRequest } from "../api/queries";
import { Button } from "./button";
import { Modal } from "./modal";
import { Failure } from "./states";

interface Props {
  title: string;
  description: string;
  /** The words on the two buttons. */
  yes: string;
  no: string;
  danger?: boolean;
  send(): Promise<unknown>;
  onClose(): void;
}

/** Asks before something that can't be undone. It closes once that is done, and otherwise says why not. */
export function Confirm({ title, description, yes, no, danger, send, onClose }: Props): ReactNode {
  const { mutate, isPending, error } = useRequest(send);
  const confirm = (): void => mutate(undefined, { onSuccess: onClose });
  return (
    <Modal title={title} description={description} onClose={onClose}>
      <Failure error={error} />
      <div className="row end">
        <Button onClick={onClose}>{no}</Button>
        <Button look={danger ? "danger" : "primary"} disabled={isPending} onClick={confirm}>
          {yes}
        </Button>
      </div>
    </Modal>
  );
}
