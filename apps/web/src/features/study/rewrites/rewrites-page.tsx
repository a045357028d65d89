"use client";

import type { RewriteRow } from "@ceteris/features/study";
import type { Verdict } from "@ceteris/wording";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { allPages, call, useApi } from "../../../api";
import { armName, counted } from "../../../format";
import { paths } from "../../../navigation/paths";
import { useUrlState } from "../../../navigation/url-state";
import { useStudy, whileRunning } from "../../../runs";
import type { CsvRow } from "../../../saving/csv";
import { SaveCsv } from "../../../saving/save-button";
import { Empty, Input, Link, Loaded, type Option, Pager, Panel, Select, useDebounced } from "../../../ui";
import { DiffHeads } from "../../../ui/word-diff";
import { RewriteItem, VERDICTS } from "./rewrite-item";

function csvRow({ attempts, ...rewrite }: RewriteRow): CsvRow {
  return {
    ...rewrite,
    attempts: attempts.length,
    reasons: attempts.flatMap(({ reasons }) => reasons).join(" | "),
    refused: attempts.flatMap(({ passed, text }) => (passed ? [] : (text ?? []))).join(" | "),
  };
}

export function RewritesPage(): ReactNode {
  const study = useStudy();
  const name = study.study;
  const { scene } = study.spec;
  const url = useUrlState();
  const typed = url.text("search") ?? "";
  const filter = {
    arm: url.text("arm"),
    predicate: url.text("predicate"),
    verdict: url.text("verdict") as Verdict | undefined,
    search: useDebounced(typed, 250),
  };
  const rewrites = useApi(
    "GET /api/studies/{name}/rewrites",
    { name, query: { ...filter, page: url.whole("page") } },
    whileRunning(study),
  );
  const rows = async (): Promise<CsvRow[]> =>
    (
      await allPages((paging) => call("GET /api/studies/{name}/rewrites", { name, query: { ...filter, ...paging } }))
    ).map(csvRow);
  const verdicts = Object.entries(VERDICTS).map(([verdict, [label]]): Option => [verdict, label]);
  return (
    <>
      <div className="filters">
        <Input
          label="Search the words"
          type="search"
          placeholder="Tries and reasons too"
          size={32}
          maxLength={200}
          value={typed}
          onChange={(search) => url.set({ search, page: null }, "replace")}
        />
        <Select label="Arm" none="Any" options={study.spec.arms.map(armName)} {...url.filter("arm", filter.arm)} />
        {!scene && (
          <Select
            label="Predicate"
            none="Any"
            options={rewrites.data?.predicates ?? []}
            {...url.filter("predicate", filter.predicate)}
          />
        )}
        <Select label="Verdict" none="Any" options={verdicts} {...url.filter("verdict", filter.verdict)} />
      </div>
      <Panel
        flush
        title={rewrites.data ? counted(rewrites.data.total, "rewrite") : "Rewrites"}
        actions={<SaveCsv subject="rewrites" rows={rows} />}
      >
        <Loaded query={rewrites}>
          {(page) =>
            page.total === 0 ? (
              <Empty
                icon={Search}
                title={Object.values(filter).some(Boolean) ? "No rewrite matches" : "No rewrites yet"}
              >
                A rewrite is listed once its replay has finished.
              </Empty>
            ) : (
              <>
                <DiffHeads />
                <ul aria-label="Rewrites">
                  {page.items.map((row) => (
                    <RewriteItem key={`${row.replayId} ${row.statement}`} rewrite={row} search={filter.search}>
                      <Link href={paths.replay(row.replayId)}>
                        {scene ? `Item ${row.game}` : `Game ${row.game}, ${row.unit}`}, {row.statement}
                      </Link>
                      <strong>{row.arm}</strong>
                      <code className="muted">{row.predicate}</code>
                    </RewriteItem>
                  ))}
                </ul>
                <Pager
                  of={page}
                  onPage={(page) => {
                    url.set({ page });
                    scrollTo(0, 0);
                  }}
                />
              </>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
