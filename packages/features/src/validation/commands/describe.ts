import { formatP } from "@ceteris/experiment";
import type { Agreement } from "@ceteris/stats";
import { columns, count, describeSpend, dollars, figure, interval } from "@ceteris/terminal";
import type { Estimated } from "../by-game";
import type { ValidationEstimate } from "../estimate";
import type { Scoring } from "../labelled";
import type { Levels } from "../levels";
import type { Listening } from "../listening";
import type { ValidationMeasures } from "../measures";
import type { NaturalPlay, StrategyTable } from "../natural";
import type { Availability } from "../results";
import type { Strategies } from "../strategies";
import type { ValidationDetail } from "../views";

export type ValidationReport = ValidationDetail & { measures?: ValidationMeasures };

const STRATEGIES = ["bald", "positive", "negative", "off_record", "mixed"];
const estimateHeads = (cluster: string): string[] => ["estimate", "95% interval", "p", `${cluster}s`, "passages"];

const condition = (arm: string): string => (arm === "control" ? "original" : arm);
const contrast = ({ a, b }: { a: string; b: string }): string => `${condition(a)} - ${condition(b)}`;
const pValue = (p: number | null | undefined): string => (typeof p === "number" ? formatP(p) : "-");
const tally = (counts: Record<string, number>, labels: readonly string[]): string[] =>
  labels.map((label) => count(counts[label] ?? 0));

function estimated({ estimate, ci, p, games, passages }: Estimated): string[] {
  return [figure(estimate), interval(ci), pValue(p), count(games), count(passages)];
}

function section(title: string, header: string[], rows: string[][], textColumns: number): string {
  return rows.length === 0 ? "" : `${title}\n${columns([header, ...rows], textColumns)}`;
}

function describeAgreement(title: string, { n, agreed, ci, kappa, labels, confusion }: Agreement): string {
  const rows = confusion.flatMap((counts, index) =>
    counts.some(Boolean) ? [[labels[index] as string, ...counts.map(String)]] : [],
  );
  const heading = `${title} (down) and the judge (across) agree on ${agreed} of ${n}; 95% interval ${interval(ci)}, κ ${figure(kappa)}`;
  return section(heading, ["", ...labels], rows, 1) || `${title}: no rows to compare.`;
}

function describeAvailability({ drawn, arms }: Availability): string {
  const rows = arms.map(({ arm, ...counts }) => [arm, ...tally(counts, ["available", "refused", "untouched"])]);
  const title = `Passages: ${drawn}`;
  return section(title, ["arm", "available", "refused by the gate", "untouched"], rows, 1) || title;
}

function describeMeasures({ measures, levels, contrasts, notes }: ValidationMeasures, cluster: string): string[] {
  const taken = measures.filter(({ unavailable }) => !unavailable);
  const conditions = levels.map(({ arm }) => condition(arm));
  const means = taken.map(({ name }) => [name, ...levels.map((level) => figure(level.means[name]))]);
  const family = (title: string, primary: boolean, sample: string): string => {
    const rows = taken
      .filter(({ tier }) => (tier === "primary") === primary)
      .flatMap(({ name }) => contrasts.filter((each) => each.measure === name && each.sample === sample))
      .map((each) => [each.measure, contrast(each), ...estimated(each), pValue(each.q)]);
    return section(title, ["measure", "contrast", ...estimateHeads(cluster), "BH p"], rows, 2);
  };
  const missing = [...new Set(measures.flatMap(({ unavailable }) => unavailable ?? []))].map((how) => {
    const names = measures.filter(({ unavailable }) => unavailable === how).map(({ name }) => name);
    return `Unavailable: ${names.join(", ")}. ${how}`;
  });
  return [
    section(`Means, with ${cluster}s weighing equally`, ["measure", ...conditions], means, 1),
    family("Primary measures", true, "all"),
    family("Primary measures, on the passages whose sentence count changed least", true, "steady"),
    family("Other measures, corrected as a family of their own", false, "all"),
    [...notes, ...missing].join("\n"),
  ];
}

function describeListening({ scores, order }: Listening, cluster: string): string[] {
  const counts = ["pairs", "invalid", "first", "second", "neither", "consistent"] as const;
  const picks = scores.map((score) => [score.question, contrast(score), ...estimated(score)]);
  const leans = order.map((row) => [
    row.question,
    row.model,
    ...counts.map((name) => count(row[name])),
    ...estimated(row.lean).slice(0, 2),
  ]);
  const picksTitle = "Listeners: +1 if they always pick the contrast's first condition, and -1 if its second";
  const leansTitle = "Order bias: a lean of +1 always picks the passage read first";
  return [
    section(picksTitle, ["question", "contrast", ...estimateHeads(cluster)], picks, 2),
    section(leansTitle, ["question", "listener", ...counts, "lean", "95% interval"], leans, 2),
  ];
}

function describeLevels({ bands, contrasts }: Levels, cluster: string): string[] {
  const rows = bands.map(({ arm, counts, unrated }) => [
    condition(arm),
    ...tally(counts, ["A", "B", "C"]),
    count(unrated),
  ]);
  const differences = contrasts.map((each) => [contrast(each), ...estimated(each)]);
  return [
    section("CEFR bands", ["condition", "A", "B", "C", "no valid rating"], rows, 1),
    section("Differences, in bands", ["contrast", ...estimateHeads(cluster)], differences, 1),
  ];
}

function describeStrategies({ rows, agreement }: Strategies): string[] {
  const labels = [...STRATEGIES, "unusable", "undecided"];
  const cells = rows.map(({ arm, assigned, counts, matched, n, ci }) => [
    arm,
    assigned ?? "as the original",
    ...tally(counts, labels),
    `${matched} of ${n}`,
    interval(ci),
  ]);
  return [
    section("Politeness of the rewrites", ["arm", "assigned", ...labels, "matched", "95% interval"], cells, 2),
    agreement ? describeAgreement("The assigned strategy", agreement) : "",
  ];
}

function describeTest({ test, note }: StrategyTable): string {
  return test
    ? `χ² ${test.statistic.toFixed(2)}, p ${pValue(test.p)} by ${count(test.draws)} permutations.`
    : (note ?? "");
}

function describeNatural({ all, unanimous, unlabelled }: NaturalPlay): string[] {
  const shares = STRATEGIES.map((label) => `${count(all.counts[label] ?? 0)} ${label}`).join(", ");
  const tables = all.tables.map((table) => {
    const { by, camp, rows } = table;
    const title = `By ${by}${camp ? ` (${camp})` : ""}`;
    const repeat = unanimous.tables.find((each) => each.by === by && each.camp === camp);
    const cells = rows.map(({ group, n, counts }) => [group, ...tally(counts, STRATEGIES), count(n)]);
    return [
      section(title, ["", ...STRATEGIES, "all"], cells, 1) || title,
      describeTest(table),
      table.test && `On unanimous labels: ${repeat ? describeTest(repeat) : "there are none."}`,
    ]
      .filter(Boolean)
      .join("\n");
  });
  return [
    `Natural play: ${count(all.n)} utterances (${shares}), of which ${count(unanimous.n)} were unanimous. ${count(unlabelled)} more got no label.`,
    ...tables,
  ];
}

function describeScoring({ comparisons, unanimous, rows }: Scoring): string[] {
  return [
    `The judge's three passes were unanimous on ${count(unanimous)} of ${count(rows.length)} rows.`,
    ...comparisons.map((comparison) => describeAgreement(comparison.against, comparison)),
  ];
}

export function describeValidation(report: ValidationReport): string {
  const { status, reason, modelCalls, invalidAnswers, spend, notes, simulated, file, measures, cluster } = report;
  const { passages, listeners, cefr, politeness, natural, labels } = report.results ?? {};
  const subject = file ? `${report.models.judge} on "${file.textColumn}" in ${file.name}` : "Validation";
  return [
    `${subject}: ${status}${simulated ? " (simulated)" : ""}. ${count(modelCalls)} model calls (${count(invalidAnswers)} invalid answers), ${describeSpend(spend)}.`,
    reason && `${reason}\nThe same command resumes it.`,
    notes.join("\n"),
    passages && describeAvailability(passages),
    measures && passages?.drawn !== 0 && describeMeasures(measures, cluster),
    listeners && describeListening(listeners, cluster),
    cefr && describeLevels(cefr, cluster),
    politeness && describeStrategies(politeness),
    natural && describeNatural(natural),
    labels && describeScoring(labels),
  ]
    .flat()
    .filter(Boolean)
    .join("\n\n");
}

export function describeEstimate({ tasks, calls, costUsd, notes, warning }: ValidationEstimate): string {
  return [
    `${count(tasks)} tasks, about ${count(calls)} model calls, ${dollars(costUsd)}. Retries and reasoning add to that.`,
    ...(warning ? [warning] : []),
    ...notes,
  ].join("\n");
}
