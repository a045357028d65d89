import type { CorruptionReport } from "@ceteris/features/gate-test";
import type { ReactNode } from "react";
import { label } from "../../format";
import { paths } from "../../navigation/paths";
import { useUrlState } from "../../navigation/url-state";
import { useNouns } from "../../runs";
import { SaveCsv } from "../../saving/save-button";
import { Empty, Link, Pager, Panel, Select, Tag } from "../../ui";
import { DiffHeads, WordDiff } from "../../ui/word-diff";
import styles from "../../ui/word-diff.module.css";

const PAGE_SIZE = 10;

export function Misses({ report: { study, misses } }: { report: CorruptionReport }): ReactNode {
  const nouns = useNouns();
  const url = useUrlState();
  const [kind, page] = [url.text("kind"), Math.max(1, url.whole("misses") ?? 1)];
  const matching = misses.filter((miss) => !kind || miss.kind === kind);
  const items = matching.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const kinds = [...new Set(misses.map((miss) => miss.kind))];
  return (
    <Panel
      flush
      title="Misses"
      hint="Broken rewrites that passed, and faithful ones that were refused."
      actions={
        <SaveCsv
          subject="gate misses"
          rows={() => matching.map(({ position, index, faults, ...miss }) => ({ ...miss, faults: faults.join(" | ") }))}
        />
      }
    >
      {misses.length === 0 ? (
        <Empty title="The gate has missed nothing" />
      ) : (
        <>
          <div className="filters panel-body">
            <Select
              label="Kind"
              value={kind}
              none="All"
              options={kinds.map((each) => [each, label(each)] as const)}
              onChange={(next) => url.set({ kind: next, misses: null })}
            />
          </div>
          <DiffHeads after="Built rewrite" />
          <ul>
            {items.map(({ kind, how, game, statement, original, rewrite, faults }) => (
              <li key={`${kind} ${original}`} className={`stack tight ${styles.item}`}>
                <div className="row small-text">
                  <Link href={paths.game(study, game, { statement })}>
                    {label(nouns.game)} {game}, {statement}
                  </Link>
                  <Tag tone={faults.length > 0 ? "warn" : "bad"}>
                    {faults.length > 0 ? "Faithful, but refused" : `Broken ${kind}, but passed`}
                  </Tag>
                  <span className="muted">{faults.length > 0 ? faults.join(" ") : `In it, ${how}.`}</span>
                </div>
                <WordDiff before={original} after={rewrite} />
              </li>
            ))}
          </ul>
          <Pager
            of={{ items, total: matching.length, page, pageSize: PAGE_SIZE }}
            onPage={(next) => url.set({ misses: next })}
          />
        </>
      )}
    </Panel>
  );
}
