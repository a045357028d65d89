import { columns, count, figure, interval, paragraphs } from "@ceteris/terminal";
import type { Calibration } from "../calibration/calibrate";
import type { ConditionRates, Rate, SizeRates } from "../calibration/summary";

function percent(share: number): string {
  return (100 * share).toFixed(1);
}

function rate(measured: Rate | null): string {
  return measured ? `${percent(measured.share)} [${measured.ci.map(percent).join(", ")}]` : "-";
}

function describeSize({ games, callsPerStudy, anyFound, outcomes }: SizeRates, biased: boolean): string {
  const rows = outcomes.map(({ outcome, primary, rejected, found, coverage, foundPerThousandCalls, predicted }) => [
    `${outcome}${primary ? " *" : ""}`,
    rate(rejected),
    rate(found),
    rate(coverage),
    ...(biased
      ? [
          (100 * foundPerThousandCalls).toFixed(2),
          ...[predicted?.rejected, predicted?.found].map((each) => (each ? percent(each.mean) : "-")),
        ]
      : []),
  ]);
  const verdicts = outcomes.flatMap(({ outcome, margin, verdicts: of }) =>
    of ? [[outcome, String(margin), ...[of.found, of.small, of.ruled_out, of.inconclusive].map(rate)]] : [],
  );
  const header = ["outcome", biased ? "power" : "false alarms", "after Holm", "coverage"];
  const rates = [
    `${games} games, ${count(callsPerStudy)} calls a study`,
    `${biased ? "Any finding" : "Any false alarm"} after Holm: primary ${rate(anyFound.primary)}, exploratory ${rate(anyFound.exploratory)}`,
    columns([[...header, ...(biased ? ["per 1,000 calls", "planned", "with Holm"] : [])], ...rows], 1),
  ];
  const verdictHeader = ["verdict", "margin", "found", "found, but small", "ruled out", "inconclusive"];
  return paragraphs(rates.join("\n"), verdicts.length > 0 && columns([verdictHeader, ...verdicts], 1));
}

function describeCondition(condition: ConditionRates): string {
  const { bias, callsPerReplay, truths, sizes } = condition;
  const effects = truths.map(({ outcome, estimate, ci, nonzero }) => [
    outcome,
    figure(estimate),
    interval(ci),
    nonzero === null ? "-" : nonzero ? "yes" : "no",
  ]);
  return [
    `== ${condition.name}: ${callsPerReplay?.toFixed(1) ?? "no"} calls a replay ==`,
    columns([["over all the games", "effect", "95% interval", "not 0, after Holm"], ...effects], 1),
    ...sizes.map((size) => describeSize(size, bias > 0)),
  ].join("\n\n");
}

const tableOf = (header: string[], rows: string[][]): string | false =>
  rows.length > 0 && columns([header, ...rows], 1);

/** A scene has one outcome, so each effect's rates fit in a few tables. */
function describeScenes({ request, conditions, notes }: Calibration): string {
  const tables = request.bias.map((effect) => {
    const sizes = conditions
      .filter(({ bias }) => bias === effect)
      .flatMap(({ answers = "", sizes }) => sizes.map((size) => ({ ...size, head: [answers, count(size.games)] })));
    const plain = sizes.flatMap(({ head, outcomes, claims }) =>
      claims
        ? []
        : outcomes.map(({ found, bounded = null, coverage, coverageUnwarned = null }) => [
            ...head,
            ...[found, bounded, coverage, coverageUnwarned].map(rate),
          ]),
    );
    const moderations = sizes.flatMap(({ head, outcomes, claims }) =>
      claims
        ? outcomes.map(({ outcome, found, bounded = null, coverage }) => [
            ...head,
            outcome,
            ...[found, bounded, coverage].map(rate),
          ])
        : [],
    );
    const claimed = sizes.flatMap(({ head, claims }) =>
      claims ? [[...head, ...Object.values(claims).map(rate)]] : [],
    );
    const detected = effect === 0 ? "false alarms" : "power";
    return `== A true effect of ${effect} ==\n${paragraphs(
      tableOf(["answers", "items", detected, "within the margin", "coverage", "where not warned"], plain),
      tableOf(["with factors", "items", "test", "found", "within the margin", "coverage"], moderations),
      tableOf(
        [
          "with factors",
          "items",
          "false effect",
          "false at a level",
          "false moderation",
          "false anywhere",
          'said "removed"',
        ],
        claimed,
      ),
    )}`;
  });
  return [
    `Simulated scenes, with generated answers: ${count(request.studies)} studies of each kind and effect, from seed ${request.seed}.\nRates are percentages of studies, with exact 95% intervals. "Within the margin" is ruled out, or found but small: for an effect of 0.05 or more, that is wrong.`,
    ...tables,
    notes.join("\n"),
  ].join("\n\n");
}

export function describeCalibration(calibration: Calibration): string {
  const { request, conditions, notes } = calibration;
  if (request.answers) return describeScenes(calibration);
  return [
    `Simulated studies of ${request.arm} in ${request.game}: ${count(request.studies)} for each bias and kind of replay, from seed ${request.seed}.\nRates are percentages of studies, with exact 95% intervals. * marks a primary outcome.`,
    ...conditions.map(describeCondition),
    notes.join("\n"),
  ].join("\n\n");
}
