"use client";

import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { paths } from "../../../navigation/paths";
import { useRoundName, useStudy } from "../../../runs";
import { Exploratory } from "../../../saving/exploratory";
import { Check, Empty, Notice, type Option, Select } from "../../../ui";
import { ManipulationCheck } from "../../measures";
import { SplitPanel } from "../../training";
import { ArmChecks } from "./arm-checks";
import { ControlChecks } from "./control-checks";
import { EffectsTable } from "./effects-table";
import { FindingsSummary } from "./findings-summary";
import { ForestPlot } from "./forest-plot";
import { LevelTables } from "./level-tables";
import { ModelDifferences } from "./model-differences";
import { ModerationChart } from "./moderation-chart";
import styles from "./results.module.css";
import { queryOf, type Row, testedEffects } from "./rows";
import { StudyRecord } from "./study-record";
import { filterNote, filterOf, UnitFilterFields } from "./unit-filter";
import { type FindingsProps, WithFindings } from "./with-findings";

function Effects({ findings, url }: FindingsProps): ReactNode {
  const { study, spec, status } = useStudy();
  const reference = useApi("GET /api/catalog", {}).data?.reference;
  const roundName = useRoundName();
  const filter = filterOf(url);
  const comparable =
    reference?.effects.filter(
      ({ contrast, outcome }) =>
        spec.game === "werewolf" &&
        findings.effects.some((effect) => effect.contrast === contrast && effect.outcome === outcome),
    ) ?? [];
  const overlaid = url.text("paper") ? comparable : [];
  const choice = url.text("outcome");
  const isPrimary = (name: string): boolean => spec.primary.includes(name);
  const outcomes = findings.outcomes
    .filter(({ name }) =>
      choice ? [name, "all"].includes(choice) : isPrimary(name) || overlaid.some(({ outcome }) => outcome === name),
    )
    .toSorted((a, b) => Number(isPrimary(b.name)) - Number(isPrimary(a.name)));
  const hrefOf = (row: Row): string => paths.effect(study, { ...queryOf(row), ...filter });
  const effects = testedEffects(findings);
  const factors = [...new Set(findings.effectsByLevel.map(({ factor }) => factor))];
  const cautions = [
    ...filterNote(filter, roundName),
    ...(status === "done" ? [] : ["The study has not run to its end."]),
  ];
  const choices = findings.outcomes.map(({ name, label }): Option => [name, label]);
  const measured = findings.effects.some(({ estimate }) => estimate !== null);

  return (
    <>
      {measured && <FindingsSummary findings={findings} />}
      <div className="filters">
        <Select
          label="Outcome"
          value={choice}
          options={[["", "Primary outcomes"], ["all", "All outcomes"], ...choices]}
          onChange={(outcome) => url.set({ outcome })}
        />
        <UnitFilterFields url={url} facets={findings.facets} />
        {comparable.length > 0 && (
          <Check
            label="Overlay the paper's figures"
            checked={overlaid.length > 0}
            onChange={(on) => url.set({ paper: on ? 1 : null })}
          />
        )}
      </div>
      {findings.filtered && (
        <Notice tone="warn">
          These effects are exploratory. They come from a subset chosen after the fact, and no p is corrected for the
          subsets you have tried.
        </Notice>
      )}
      {overlaid.length > 0 && !outcomes.some(({ name }) => overlaid.some(({ outcome }) => outcome === name)) && (
        <Notice>The paper has no figure for this outcome.</Notice>
      )}
      {measured ? (
        <>
          {outcomes.map((outcome) => {
            const published = overlaid.filter((effect) => effect.outcome === outcome.name);
            const own = effects.filter((effect) => effect.outcome === outcome.name);
            const exploratory = findings.exploratory || !isPrimary(outcome.name);
            const shared = { findings, hrefOf, outcome, exploratory };
            const notes = [
              ...cautions,
              ...(reference && published.length > 0 ? [`The paper: ${reference.source}`, reference.caution] : []),
            ];
            return (
              own.length > 0 && (
                <Exploratory key={outcome.name} when={exploratory}>
                  <ForestPlot {...shared} effects={own} published={published} notes={notes} />
                  {factors.map((factor) => (
                    <ModerationChart key={factor} {...shared} factor={factor} notes={cautions} />
                  ))}
                </Exploratory>
              )
            );
          })}
          <EffectsTable findings={findings} outcomes={outcomes} filter={filter} hrefOf={hrefOf} />
          <LevelTables findings={findings} outcomes={outcomes} filter={filter} hrefOf={hrefOf} />
          <SplitPanel />
          <ModelDifferences findings={findings} />
          <ControlChecks findings={findings} />
        </>
      ) : (
        <div className="panel">
          <Empty title={findings.filtered ? "Nothing matches these filters" : "Nothing to compare"}>
            An effect needs a turn with a finished replay in both arms.
          </Empty>
        </div>
      )}
    </>
  );
}

export function ResultsPage(): ReactNode {
  return (
    <div className={styles.fitted}>
      <WithFindings view={Effects} />
      <ManipulationCheck />
      <ArmChecks />
      <StudyRecord />
    </div>
  );
}
