"use client";

import type { Sheet } from "@ceteris/features/annotation";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { CircleCheck, Hourglass } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { call } from "../../api";
import { Empty, Loaded, Loading, PageHead } from "../../ui";
import { Labelling } from "./labelling";

function onNewLink(changed: () => void): () => void {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

function introduction({ adjudicates }: Sheet): string {
  const task = adjudicates
    ? "The raters differed on these items. Label them afresh: you are not shown what they chose."
    : "Label alone, and by the words alone.";
  return `${task} Each answer is saved as you give it, and your link brings you back here.`;
}

function OwnSheet({ token }: { token: string }): ReactNode {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: [token],
    queryFn: () => call("POST /api/sheet", { body: { token } }),
    // An open sheet holds answers that may not have been sent yet, so nothing may replace it unasked.
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    refetchInterval: ({ state }) => state.data?.state === "waiting" && 5000,
  });
  return (
    <Loaded query={query}>
      {(sheet) => (
        <>
          <PageHead title={`Sheet of ${sheet.name}`}>{sheet.state === "open" && introduction(sheet)}</PageHead>
          {sheet.state === "open" && (
            <Labelling
              key={query.dataUpdatedAt}
              token={token}
              sheet={sheet}
              onSheet={(changed) => client.setQueryData([token], changed)}
            />
          )}
          {sheet.state === "waiting" && (
            <Empty icon={Hourglass} title="The raters have not finished">
              When they have, the items on which they differ appear here.
            </Empty>
          )}
          {sheet.state === "finished" && (
            <Empty
              icon={CircleCheck}
              title={sheet.items.length > 0 ? "This sheet is handed in" : "There is nothing to settle"}
            >
              Thank you. You can close this page.
            </Empty>
          )}
        </>
      )}
    </Loaded>
  );
}

export function SheetPage(): ReactNode {
  const token = useSyncExternalStore(
    onNewLink,
    () => location.hash.slice(1),
    () => null,
  );
  return token === null ? <Loading /> : <OwnSheet key={token} token={token} />;
}
