import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";

interface Props {
  title: string;
  description: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Modal({ title, description, wide, onClose, children }: Props): ReactNode {
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay">
          <Dialog.Content className="modal stack" data-wide={wide} onCloseAutoFocus={() => opener?.focus()}>
            <div>
              <Dialog.Title>{title}</Dialog.Title>
              <Dialog.Description className="muted">{description}</Dialog.Description>
            </div>
            {children}
            <Dialog.Close className="button quiet icon modal-close" aria-label="Close">
              <X />
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
