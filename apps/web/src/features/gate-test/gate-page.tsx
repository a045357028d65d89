"use client";

import type { CorruptionReport } from "@ceteris/features/gate-test";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { label, percent } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { ChoiceLink, COST, InnerRun, STATUS, useStudy } from "../../runs";
import { type Column, Empty, Loaded, Pager, Panel, Table } from "../../ui";
import { LaunchForm } from "./launch-form";
import { Misses } from "./misses";
import { ratesOf, titleOf } from "./rates";
import { RatesChart } from "./rates-chart";

function Test({ report }: { report: CorruptionReport }): ReactNode {
  return (
    <InnerRun run={report} noun="test" study={report.study}>
      {report.complete ? (
        <>
          <RatesChart report={report} />
          <Misses report={report} />
        </>
      ) : (
        <Empty icon={Hourglass} title="No score yet">
          The rewrites that the rules refuse finish first, so a part of the test would flatter the gate.
        </Empty>
      )}
    </InnerRun>
  );
}

export function GatePage(): ReactNode {
  const { study } = useStudy();
  const url = useUrlState();
  const query = useApi(
    "GET /api/studies/{name}/corruption-tests",
    { name: study, query: { page: url.whole("page"), pageSize: 10 } },
    { refresh: ({ items }) => items.some(({ status }) => status === "running") && 1000, keep: true },
  );
  const opening = (test: string | null): Record<string, string | null> => ({ test, kind: null, misses: null });
  return (
    <>
      <LaunchForm onLaunched={(id) => url.set({ ...opening(id), page: null })} />
      <Loaded query={query}>
        {(tests) => {
          const shown = tests.items.find(({ id }) => id === url.text("test")) ?? tests.items[0];
          if (!shown) return null;
          const columns: Column<CorruptionReport>[] = [
            {
              header: "Test",
              kind: "prose",
              cell: (test) => (
                <ChoiceLink chosen={test === shown} href={url.href(opening(test.id))}>
                  {titleOf(test)}
                </ChoiceLink>
              ),
            },
            STATUS,
            ...ratesOf(shown).map(
              ({ kind }, index): Column<CorruptionReport> => ({
                header: label(kind),
                kind: "number",
                cell: (test) => percent(ratesOf(test)[index]?.share ?? null, 0),
              }),
            ),
            COST,
          ];
          return (
            <>
              <Panel
                flush
                title="Tests"
                hint="The share of each kind that the gate got right. Tests of one size, on the same study, get the same rewrites."
              >
                <Table label="Corruption tests" columns={columns} rows={tests.items} />
                <Pager of={tests} onPage={(page) => url.set({ ...opening(null), page })} />
              </Panel>
              <Test report={shown} />
            </>
          );
        }}
      </Loaded>
    </>
  );
}
