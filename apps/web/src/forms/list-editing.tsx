import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui";

interface Props {
  what: string;
  disabled?: boolean;
  onClick(): void;
}

export function AddButton({ what, ...button }: Props): ReactNode {
  return (
    <Button look="small" {...button}>
      <Plus /> {what}
    </Button>
  );
}

export function RemoveButton({ what, ...button }: Props): ReactNode {
  return (
    <Button look="icon" aria-label={`Remove ${what}`} {...button}>
      <Trash2 />
    </Button>
  );
}

/** The heading of a list within a panel, with the button that adds to it. */
export function ListHead({ title, hint, ...add }: Props & { title: string; hint?: string }): ReactNode {
  return (
    <div className="row spread">
      <div>
        <h3>{title}</h3>
        <p className="hint">{hint}</p>
      </div>
      <AddButton {...add} />
    </div>
  );
}
