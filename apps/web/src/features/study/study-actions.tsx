import { Archive, ArchiveRestore, Download, Plus, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../api";
import { label } from "../../format";
import { paths } from "../../navigation/paths";
import { ResumeDialog, useNouns, useStudy } from "../../runs";
import { Button, CountInput, DialogButton, Failure, Link } from "../../ui";
import { ShareButton } from "../share";
import { ReportMenu } from "./report-menu";

function ExtendDialog({ onClose }: { onClose(): void }): ReactNode {
  const study = useStudy();
  const { games, concurrency } = study.spec;
  const { items } = study.counts;
  const next = study.plan.looks?.find((look) => look > games);
  const advice = next ? `Its next planned look is at ${next}.` : "Its plan has no later look.";
  const description =
    "Go further with the same arms. Once effects have been seen, ending anywhere but at a planned look makes the result exploratory.";
  const field = (
    <CountInput
      label={label(`${useNouns().game}s in all`)}
      help={`It has ${games} now. ${advice}`}
      name="games"
      required
      min={games + 1}
      max={items}
      defaultValue={next ?? items ?? games + 10}
    />
  );
  return <ResumeDialog run={study} concurrency={concurrency} extend={{ description, field }} onClose={onClose} />;
}

/** What can be done with a study, beyond what can be done with any run. */
export function StudyActions(): ReactNode {
  const { study: name, status, archived, hidden, spec, counts } = useStudy();
  const archive = useAction("POST /api/studies/{name}/archive");
  return (
    <>
      {status === "paused" && (
        <Link className="button" href={paths.change(name)}>
          <SlidersHorizontal /> Change models
        </Link>
      )}
      {status !== "cancelled" && !(spec.scene && spec.games === counts.items) && (
        <DialogButton icon={Plus} label="Extend">
          {(close) => <ExtendDialog onClose={close} />}
        </DialogButton>
      )}
      {!hidden && (
        <a className="button" href={paths.outcomesCsv(name)} download>
          <Download /> Outcomes
        </a>
      )}
      {!hidden && <ReportMenu name={name} />}
      <ShareButton />
      {status !== "running" && (
        <Button disabled={archive.isPending} onClick={() => archive.mutate({ name, body: { archived: !archived } })}>
          {archived ? <ArchiveRestore /> : <Archive />} {archived ? "Unarchive" : "Archive"}
        </Button>
      )}
      <Failure error={archive.error} />
    </>
  );
}
