"use client";

import type { OutcomeInfo } from "@ceteris/engine";
import type { GameDifference } from "@ceteris/features/study";
import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../../api";
import {
  contrastLabel,
  count,
  difference,
  distance,
  effectLabel,
  exactDistance,
  interval,
  label,
  level,
  levelsLabel,
  MISSING,
  pValue,
} from "../../../format";
import { paths } from "../../../navigation/paths";
import { useNouns, useRoundName, useStudy, whileRunning } from "../../../runs";
import { Exploratory } from "../../../saving/exploratory";
import { Empty, Figures, Link, Loaded, Notice, type Option, Panel, Select, Tag } from "../../../ui";
import { ByGameChart } from "./by-game-chart";
import { ByUnitTable } from "./by-unit-table";
import { controlMean } from "./effects-table";
import { judgedEffects, queryOf, type Row } from "./rows";
import { SensitivityTable } from "./sensitivity";
import { filterNote, filterOf, UnitFilterFields } from "./unit-filter";
import { VerdictTag } from "./verdict";
import { type FindingsProps, WithFindings } from "./with-findings";

function OneEffect({
  findings,
  url,
  effect,
  outcome,
}: FindingsProps & { effect: Row; outcome: OutcomeInfo }): ReactNode {
  const study = useStudy();
  const { cluster, unit } = useNouns();
  const roundName = useRoundName();
  const { model, verdict, margin, pEquivalence = null, detectable = null, doubt } = effect;
  const noun = effect.reference ? "difference" : "effect";
  const sentence = findings.sentences.find(
    (each) => effect.reference && each.outcome === effect.outcome && effectLabel(each) === effectLabel(effect),
  );
  const { scale } = outcome;
  const filter = filterOf(url);
  const query = { ...queryOf(effect), ...filter };
  const games = useApi(
    "GET /api/studies/{name}/by-game",
    { name: study.study, query },
    { refresh: whileRunning(study).refresh },
  );
  const units = (data: readonly GameDifference[]): ReactNode => (
    <ByUnitTable subject={queryOf(effect)} outcome={outcome} games={data} url={url} />
  );
  const exploratory = findings.exploratory || !effect.primary;
  return (
    <Exploratory when={exploratory}>
      <Panel
        title={`${outcome.label}: ${effectLabel(effect)}`}
        hint={outcome.meaning}
        actions={
          <>
            {verdict && <VerdictTag verdict={verdict} />}
            <Tag tone={exploratory ? "warn" : "info"}>{exploratory ? "Exploratory" : "Primary"}</Tag>
          </>
        }
      >
        {sentence && <p>{sentence.text}</p>}
        <Figures
          items={[
            ["Estimate", difference(effect.estimate, scale)],
            ["95% interval", interval(effect.ci, scale), !effect.ci && `needs six ${cluster}s`],
            ["Corrected p", pValue(effect.pHolm)],
            ...(effect.level ? [] : [["Control mean", level(controlMean(findings, effect), scale)] as const]),
            [label(`${cluster}s`), count(effect.games)],
            [label(`${unit}s`), count(effect.units)],
          ]}
        />
        {margin !== undefined && (
          <Figures
            items={[
              ["Margin", exactDistance(margin, scale)],
              ["Equivalence p", pValue(pEquivalence), "two one-sided tests"],
              [
                `Smallest ${noun} it could see`,
                detectable === null ? MISSING : distance(detectable, scale),
                "four times in five",
              ],
            ]}
          />
        )}
        {doubt && (
          <Notice tone="warn">
            No {noun} can be ruled out, since {doubt}.
          </Notice>
        )}
        {outcome.caution && <Notice tone="warn">{outcome.caution}</Notice>}
      </Panel>
      <Loaded query={games}>
        {(data) => (
          <>
            {study.spec.scene && units(data)}
            {data.length > 0 && (
              <ByGameChart
                contrast={effectLabel({ ...effect, model: undefined })}
                outcome={outcome}
                estimate={effect.estimate}
                games={data}
                chosen={url.whole("game")}
                notes={[...(model ? [`Heard by ${model}.`] : []), ...filterNote(filter, roundName)]}
                about={query}
                onChoose={(game) => url.set({ game, page: null })}
              />
            )}
            <SensitivityTable query={query} outcome={outcome} />
            {!study.spec.scene && units(data)}
          </>
        )}
      </Loaded>
    </Exploratory>
  );
}

function EffectChooser({ findings, url }: FindingsProps): ReactNode {
  const { study, spec } = useStudy();
  const effects = judgedEffects(findings);
  const contrasts = [...new Set(effects.map(({ contrast }) => contrast))];
  const contrast = url.text("contrast") ?? contrasts[0];
  const name = url.text("outcome") ?? spec.primary[0];
  const models = Object.keys(findings.controlByModel ?? {});
  const model = models.length > 0 ? (url.text("model") ?? models[0]) : undefined;
  // The difference between two models is of neither, and so goes with whichever is chosen.
  const rows: Row[] = [
    ...effects,
    ...findings.effectsByLevel.filter(({ isModel }) => !isModel),
    ...findings.moderations,
  ].filter((row) => row.contrast === contrast && row.outcome === name && (row.model ?? model) === model);
  const levels = levelsLabel({
    factor: url.text("factor"),
    level: url.text("level"),
    reference: url.text("reference"),
  });
  const effect = rows.find((row) => levelsLabel(row) === levels);
  function choose(row: Row | undefined, changes?: { contrast: string }): void {
    const { factor = null, level = null, reference = null } = row ?? {};
    url.set({ ...changes, factor, level, reference, page: null });
  }
  const outcome = findings.outcomes.find((outcome) => outcome.name === name);
  return (
    <>
      <div className="filters">
        <Link className="button" href={paths.study(study, filterOf(url))}>
          <ChevronLeft /> All effects
        </Link>
        <Select
          label="Contrast"
          options={contrasts.map((known): Option => [known, contrastLabel(known)])}
          value={contrast}
          onChange={(next) => choose(undefined, { contrast: next })}
        />
        <Select
          label="Outcome"
          options={findings.outcomes.map(({ name, label }): Option => [name, label])}
          {...url.filter("outcome", name)}
        />
        {model && (effect?.model || !effect) && (
          <Select label="Model" options={models} {...url.filter("model", model)} />
        )}
        {(rows.length > 1 || levels) && (
          <Select
            label="Level"
            options={rows.map((row): Option => [levelsLabel(row), levelsLabel(row) || "The whole effect"])}
            value={levels}
            onChange={(next) => choose(rows.find((row) => levelsLabel(row) === next))}
          />
        )}
        <UnitFilterFields url={url} facets={findings.facets} />
      </div>
      {effect && outcome ? (
        <OneEffect
          key={`${contrast} ${name} ${model} ${levels}`}
          findings={findings}
          url={url}
          effect={effect}
          outcome={outcome}
        />
      ) : (
        <Empty title="There is no such effect">Choose another contrast, outcome, level or filter.</Empty>
      )}
    </>
  );
}

export function EffectPage(): ReactNode {
  return <WithFindings view={EffectChooser} />;
}
