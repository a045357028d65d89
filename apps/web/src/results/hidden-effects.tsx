import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../api/queries";
import { useStudy } from "../study/study-context";
import { Modal } from "../ui/modal";
import { Empty, Failure } from "../ui/states";

export function HiddenEffects(): ReactNode {
  const { study } = useStudy();
  const [asking, setAsking] = useState(false);
  const look = useAction("POST /api/studies/{name}/looks");
  const ask = (
    <button type="button" className="button" onClick={() => setAsking(true)}>
      <Eye /> Look now
    </button>
  );
  return (
    <div className="panel">
      <Empty icon={EyeOff} title="Effects are hidden until the study ends" action={ask}>
        Stopping or extending a study because of what you have seen makes a false finding more likely. You may look, and
        the look is recorded.
      </Empty>
      {asking && (
        <Modal
          title="Look before the end?"
          description="The time of this look, and how much of the study was done, will stay with its results."
          onClose={() => setAsking(false)}
        >
          <Failure error={look.error} />
          <div className="row end">
            <button type="button" className="button" onClick={() => setAsking(false)}>
              Keep them hidden
            </button>
            <button
              type="button"
              className="button primary"
              disabled={look.isPending}
              onClick={() => look.mutate({ name: study })}
            >
              Look and record it
            </button>
          </div>
        </Modal>
      )}
    </div>
  );
}
