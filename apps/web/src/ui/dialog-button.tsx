import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

interface Props {
  icon: LucideIcon;
  label: ReactNode;
  children(close: () => void): ReactNode;
}

/** A button that opens a dialog. The dialog lasts only as long as the button does. */
export function DialogButton({ icon: Icon, label, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Icon /> {label}
      </Button>
      {open && children(() => setOpen(false))}
    </>
  );
}
