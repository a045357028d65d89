import type { Findings } from "@ceteris/features/study";
import { Eye, EyeOff } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { call, useApi } from "../../../api";
import { type UrlState, useUrlState } from "../../../navigation/url-state";
import { useStudy, whileRunning } from "../../../runs";
import { Confirm, DialogButton, Empty, Loaded, useHasServer } from "../../../ui";
import { filterOf } from "./unit-filter";

function HiddenEffects(): ReactNode {
  const { study } = useStudy();
  const ask = useHasServer() && (
    <DialogButton icon={Eye} label="Look now">
      {(close) => (
        <Confirm
          title="Look before the end?"
          description="The time of this look, and how much of the study was done, will stay with its results."
          yes="Look and record it"
          no="Keep them hidden"
          send={() => call("POST /api/studies/{name}/looks", { name: study })}
          onClose={close}
        />
      )}
    </DialogButton>
  );
  return (
    <div className="panel">
      <Empty icon={EyeOff} title="Effects are hidden until the study ends" action={ask}>
        Stopping or extending a study because of what you have seen makes a false finding more likely.
        {ask && " You may look, and the look is recorded."}
      </Empty>
    </div>
  );
}

export interface FindingsProps {
  findings: Findings;
  url: UrlState;
}

/** Gives a view the study's findings under the address's filters, unless they are still hidden. */
export function WithFindings({ view: View }: { view: ComponentType<FindingsProps> }): ReactNode {
  const study = useStudy();
  const url = useUrlState();
  const options = { ...whileRunning(study), enabled: !study.hidden };
  const query = useApi("GET /api/studies/{name}/findings", { name: study.study, query: filterOf(url) }, options);
  if (study.hidden) return <HiddenEffects />;
  return <Loaded query={query}>{(findings) => <View findings={findings} url={url} />}</Loaded>;
}
