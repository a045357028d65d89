import { useMutation } from "@tanstack/react-query";
import { Eye, LoaderCircle, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { call } from "../api/client";
import { useAction, useApi } from "../api/queries";
import { paths } from "../navigation/paths";
import { Panel } from "../ui/panel";
import { useSettled } from "../ui/settled";
import { Failure, Loading, Notice } from "../ui/states";
import { type Draft, forgetDraft } from "./draft";
import { EstimateFigures } from "./estimate-figures";
import { PreviewDialog } from "./preview-dialog";

export function LaunchPanel({ study, unapplied }: { study: Draft; unapplied: boolean }): ReactNode {
  const router = useRouter();
  const text = JSON.stringify(study);
  const settled = useSettled(text, 400);
  const estimate = useApi("POST /api/drafts/estimate", { body: JSON.parse(settled) as Draft }, { keep: true });
  const preview = useMutation({ mutationFn: (body: Draft) => call("POST /api/drafts/preview", { body }) });
  const launch = useAction("POST /api/studies");
  const stale = settled !== text || estimate.isPlaceholderData || estimate.isPending;
  // Nothing is spent until the estimate on screen is this very study's.
  const blocked = stale || estimate.isError || unapplied;
  const about = (sent: Draft | undefined): boolean => JSON.stringify(sent) === text;

  function start(): void {
    launch.mutate(
      { body: study },
      {
        onSuccess({ study: name }): void {
          forgetDraft();
          router.push(paths.study(name));
        },
      },
    );
  }

  return (
    <Panel
      title="Before you spend"
      hint="An estimate, which follows the form."
      actions={stale && <LoaderCircle className="spin muted" />}
    >
      {estimate.error ? (
        <Failure error={estimate.error} />
      ) : estimate.data ? (
        <EstimateFigures estimate={estimate.data} budget={study.budgetUsd} />
      ) : (
        <Loading />
      )}
      {unapplied && <Notice>Apply or discard your changes to the study file first.</Notice>}
      {about(preview.variables) && <Failure error={preview.error} />}
      {about(launch.variables?.body) && <Failure error={launch.error} />}
      <div className="row">
        <button
          type="button"
          className="button primary"
          disabled={blocked || launch.isPending || launch.isSuccess}
          onClick={start}
        >
          <Play /> Launch the study
        </button>
        <button
          type="button"
          className="button"
          disabled={blocked || preview.isPending}
          onClick={() => preview.mutate(study)}
        >
          {preview.isPending ? <LoaderCircle className="spin" /> : <Eye />} Preview rewrites
        </button>
      </div>
      <p className="hint">A preview makes a few calls to the rewriter and the judge.</p>
      {preview.data && <PreviewDialog preview={preview.data} onClose={preview.reset} />}
    </Panel>
  );
}
