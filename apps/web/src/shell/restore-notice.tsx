import { type ReactNode, useState } from "react";
import { useApi } from "../api/queries";
import { Button, Notice } from "../ui";

const SEEN = "ceteris-restore-seen";

/** On every page, until it is dismissed in this browser. */
export function RestoreNotice(): ReactNode {
  const restore = useApi("GET /api/storage", {}).data?.restore;
  const [dismissed, setDismissed] = useState<string>();
  if (!restore || [dismissed, localStorage.getItem(SEEN)].includes(restore.at)) return null;
  const dismiss = (): void => {
    localStorage.setItem(SEEN, restore.at);
    setDismissed(restore.at);
  };
  return (
    <Notice tone="warn">
      <div className="stack">
        <p>{restore.message}</p>
        <div className="row">
          <Button onClick={dismiss}>Dismiss</Button>
        </div>
      </div>
    </Notice>
  );
}
