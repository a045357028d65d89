import type { ValidationDetail } from "@ceteris/features/validation";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useApi } from "../../api";
import { useUrlState } from "../../navigation/url-state";
import { InnerRun, refreshRun } from "../../runs";
import { Empty, Loaded, Notice, Paragraphs, Tabs } from "../../ui";
import { CefrView } from "./cefr-view";
import { ListenersView } from "./listeners-view";
import { PARTS, type Part } from "./names";
import { NaturalView } from "./natural-view";
import { PassagesView } from "./passages-view";
import { PolitenessView, ScoringView } from "./politeness-view";

function viewOf({ id, results, file }: ValidationDetail, part: Part | undefined): ReactNode {
  const { passages, listeners, cefr, politeness, natural, labels } = results ?? {};
  if (passages?.drawn === 0 && (part === "listeners" || part === "cefr"))
    return <Empty title="There is no passage to judge" />;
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
  const { status, parts, notes, results, file } = detail;
  const url = useUrlState();
  const part = parts.find((each) => each === url.text("part")) ?? parts[0];
  const client = useQueryClient();
  // Measures that were read during a pause are out of date once more tasks are done.
  useEffect(() => {
    if (status === "running") client.removeQueries({ queryKey: ["GET /api/validations/{id}/measures"] });
  }, [client, status]);
  return (
    <InnerRun run={detail} noun="validation" study={file?.name ?? name}>
      {notes.length > 0 && (
        <Notice>
          <Paragraphs lines={notes} />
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
    </InnerRun>
  );
}

export function Report({ id, name }: { id: string; name: string }): ReactNode {
  const query = useApi("GET /api/validations/{id}", { id }, { refresh: refreshRun });
  return <Loaded query={query}>{(detail) => <Results detail={detail} name={name} />}</Loaded>;
}
