import type { ValidationDetail } from "@ceteris/lab/validation";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useApi } from "../api/queries";
import { useUrlState } from "../navigation/url-state";
import { SourceContext } from "../saving/source";
import { RunControls } from "../study/run-controls";
import { RunProgress } from "../study/run-progress";
import { Loaded, Notice } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { CefrView } from "./cefr-view";
import { ListenersView } from "./listeners-view";
import { PARTS, type Part } from "./names";
import { NaturalView } from "./natural-view";
import { PassagesView } from "./passages-view";
import { PolitenessView, ScoringView } from "./politeness-view";

function Control({ detail }: { detail: ValidationDetail }): ReactNode {
  if (detail.status === "done" && detail.progress.failed === 0) return null;
  return (
    <div className="row">
      <RunControls run={detail} name="the validation" />
    </div>
  );
}

function viewOf({ id, results, file }: ValidationDetail, part: Part | undefined): ReactNode {
  const { passages, listeners, cefr, politeness, natural, labels } = results ?? {};
  const views: Record<Part, ReactNode> = {
    passages: passages && <PassagesView id={id} {...passages} />,
    listeners: listeners && <ListenersView {...listeners} />,
    cefr: cefr && <CefrView {...cefr} />,
    politeness: politeness && <PolitenessView {...politeness} />,
    natural: natural && <NaturalView {...natural} />,
    labels: labels && <ScoringView {...labels} columns={file?.labelColumns ?? []} />,
  };
  return part && views[part];
}

function Results({ detail, name }: { detail: ValidationDetail; name: string }): ReactNode {
  const { status, parts, notes, results, simulated, file } = detail;
  const url = useUrlState();
  const part = parts.find((each) => each === url.text("part")) ?? parts[0];
  const client = useQueryClient();
  // Measures that were read during a pause are out of date once more tasks are done.
  useEffect(() => {
    if (status === "running") client.removeQueries({ queryKey: ["GET /api/validations/{id}/measures"] });
  }, [client, status]);
  return (
    <SourceContext value={{ study: file?.name ?? name, simulated }}>
      {status !== "done" && <RunProgress run={detail} />}
      <Control detail={detail} />
      {notes.length > 0 && (
        <Notice>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Notice>
      )}
      {results && parts.length > 1 && (
        <Tabs
          label="Parts"
          tabs={parts.map((each) => ({
            label: PARTS[each].title,
            href: url.href({ part: each }),
            current: each === part,
          }))}
        />
      )}
      {viewOf(detail, part)}
    </SourceContext>
  );
}

export function Report({ id, name }: { id: string; name: string }): ReactNode {
  const query = useApi("GET /api/validations/{id}", { id }, { refresh: ({ status }) => status === "running" && 1000 });
  return <Loaded query={query}>{(detail) => <Results detail={detail} name={name} />}</Loaded>;
}
