import { studyNamed } from "@ceteris/features/study";
import { parseInput } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import {
  carryOut,
  columns,
  count,
  describeSpend,
  figure,
  interval,
  number,
  type OutputOptions,
  paragraphs,
  price,
} from "@ceteris/terminal";
import { planCorruption } from "./launch";
import { type CorruptionReport, corruptionReportOf } from "./report";
import type { GateRate, TriedItem } from "./score";
import { corruptionSchema } from "./settings";

interface Options extends OutputOptions {
  gate?: string;
  judge?: string;
  items?: number;
  budget?: number;
  price?: unknown;
  dryRun?: boolean;
}

function describeMiss({ kind, how, game, statement, original, rewrite, faults }: TriedItem, source: string): string {
  const verdict = faults.length > 0 ? `refused: ${faults.join(" ")}` : `passed, though ${how}`;
  return `${kind} (${source} ${game}, ${statement}) ${verdict}\n  - ${original}\n  + ${rewrite}`;
}

function describeReport(report: CorruptionReport): string {
  const { study, gate, judge, status, reason, modelCalls, spend, sensitivity, specificity, misses, notes } = report;
  const row = (measure: string, kind: string, { right, items, share, ci }: GateRate): string[] => [
    measure,
    kind,
    `${right}/${items}`,
    figure(share),
    interval(ci),
  ];
  const rows = [
    ["measure", "rewrites", "right", "share", "95% interval"],
    ...sensitivity.map((rate) => row("sensitivity", rate.kind, rate)),
    row("specificity", "faithful", specificity),
  ];
  const firsts = misses.filter(({ kind }, index) => misses[index - 1]?.kind !== kind);
  return paragraphs(
    `${study}, ${judge ? `${gate} gate with ${judge}` : "rules alone"}: ${status}. ${count(modelCalls)} model calls, ${describeSpend(spend)}.`,
    reason ? `${reason}\nThe same command resumes it.` : "",
    notes.join("\n"),
    report.complete ? columns(rows, 2) : "",
    misses.length > 0 ? `The first miss of each kind; --json gives all ${count(misses.length)}.` : "",
    firsts.map((miss) => describeMiss(miss, report.source)).join("\n"),
  );
}

async function corruptStudy(name: string, options: Options): Promise<void> {
  const { gate, judge, items, budget } = options;
  const settings = parseInput(corruptionSchema, { gate, judge, items, budgetUsd: budget, price: options.price });
  await carryOut(options, async (services) => {
    const study = await studyNamed(services.database, name);
    return {
      ...(await planCorruption(services, study, settings)),
      result: (run) => corruptionReportOf(services, study, run),
      describe: describeReport,
    };
  });
}

export function addCorruption(command: AddCommand): void {
  command("corrupt <study>", "score a gate on broken and faithful rewrites built from a study's utterances")
    .option("--gate <gate>", "rules, standard or strict (default: the study's)")
    .option("--judge <model>", "the gate's judge (default: the study's)")
    .option("--items <n>", "rewrites of each kind (default: 30)", number)
    .option("--budget <usd>", "a budget of its own (default: it spends from the study's)", number)
    .option("--price <IN,OUT>", "US$ per million tokens, for a judge whose price is unknown", price)
    .option("--dry-run", "only estimate the calls and the cost")
    .action(corruptStudy);
}
