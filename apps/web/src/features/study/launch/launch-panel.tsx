import { useMutation } from "@tanstack/react-query";
import { Eye, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../../api";
import { paths } from "../../../navigation/paths";
import { EstimateFigures, LaunchPanel } from "../../../runs";
import { Button, Failure, Notice } from "../../../ui";
import type { Draft } from "./draft";
import { PreviewDialog } from "./preview-dialog";
import { draftKey } from "./scene/lists";
import type { StudyEstimating } from "./use-estimate";

interface Props {
  study: Draft;
  estimating: StudyEstimating;
  resumes: boolean;
  /** The study file has edits that the form has not taken up. */
  unapplied: boolean;
  onLaunched(): void;
}

export function StudyLaunch({ study, estimating, resumes, unapplied, onLaunched }: Props): ReactNode {
  const preview = useMutation({ mutationFn: (body: Draft) => call("POST /api/drafts/preview", { body }) });
  const blocked = estimating.stale || estimating.error !== null || unapplied;
  return (
    <LaunchPanel
      estimating={estimating}
      figures={(estimate) => <EstimateFigures estimate={estimate} budget={study.budgetUsd} notes={estimate.notes} />}
      action={`${resumes ? "Resume" : "Launch"} the study`}
      disabled={unapplied}
      launch={async () =>
        paths.study((await call("POST /api/studies", { body: study, query: { new: !resumes } })).study)
      }
      onLaunched={onLaunched}
      actions={
        <Button disabled={blocked || preview.isPending} onClick={() => preview.mutate(study)}>
          {preview.isPending ? <LoaderCircle className="spin" /> : <Eye />} Preview rewrites
        </Button>
      }
    >
      {unapplied && <Notice>Apply or discard your changes to the study file first.</Notice>}
      {preview.variables && draftKey(preview.variables) === estimating.draftKey && (
        <Failure sent error={preview.error} />
      )}
      <p className="hint">A preview makes a few calls to the rewriter and the judge.</p>
      {preview.data && <PreviewDialog preview={preview.data} onClose={preview.reset} />}
    </LaunchPanel>
  );
}
