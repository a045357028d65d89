import { type Analysis, type Effect, formatP } from "@ceteris/study";
import { columns, figure, interval } from "./output";

function table(effects: readonly Effect[], control: Analysis["control"]): string {
  const rows = effects.map((effect) => [
    effect.contrast,
    effect.outcome,
    figure(control[effect.outcome]),
    figure(effect.estimate),
    interval(effect.ci),
    interval(effect.bootstrap),
    ...[effect.p, effect.pHolm].map((p) => (p === null ? "-" : formatP(p))),
    String(effect.games),
    String(effect.units),
  ]);
  return columns(
    [
      ["contrast", "outcome", "control", "estimate", "95% interval", "bootstrap", "p", "Holm p", "games", "units"],
      ...rows,
    ],
    2,
  );
}

export function describeEffects({ effects, control }: Analysis): string {
  const families = [
    ["Primary outcomes (shares are fractions)", effects.filter(({ primary }) => primary)],
    ["Exploratory outcomes, corrected as a family of their own", effects.filter(({ primary }) => !primary)],
  ] as const;
  return families
    .flatMap(([title, family]) => (family.length > 0 ? `${title}\n${table(family, control)}` : []))
    .join("\n\n");
}
