"use client";

import type { StudyResult } from "@ceteris/features/study";
import type { WhatIfDetail } from "@ceteris/features/what-if";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { billed, counted, unitName } from "../../format";
import { paths } from "../../navigation/paths";
import { RunFrame, refreshRun } from "../../runs";
import { sourceOf } from "../../saving/source";
import { Link, Loaded, Notice, Panel } from "../../ui";
import { DiffHeads, WordDiff } from "../../ui/word-diff";
import styles from "../../ui/word-diff.module.css";
import { OutcomesTable, ReplayLinks, skinOf } from "../../viewer";
import { SeatsChart } from "./seats-chart";

function WhatIf({ detail, of }: { detail: WhatIfDetail; of: StudyResult }): ReactNode {
  const { game: played, scene } = of.spec;
  const { study, simulated, game, replay, statement, unit, seats } = detail;
  const origin = replay ? paths.replay(replay, { view: "steps", statement }) : paths.game(study, game, { statement });
  const finished = (arm: string): number =>
    unit.replays.filter((link) => link.arm === arm && link.status === "done").length;
  const primary = useApi("GET /api/catalog", {}).data?.games.find(({ name }) => name === played)?.primary[0];
  const perSeat = detail.outcomes.find(({ name }) => name === primary);
  // In some games there is no vote, or none that is against a player.
  const hasVotes = seats.some(({ votes }) => votes.control || votes.edited);
  const hasTrust = seats.some(({ trust }) => trust.control !== null || trust.edited !== null);
  const measured = detail.outcomes.filter(({ control, edited }) => control !== null || edited !== null);
  const basis = `${scene ? unitName(unit, scene) : skinOf(played).roundTitle(unit.round)}: means over ${counted(finished("edited"), "edited replay")} and ${counted(finished("control"), "control")}.`;
  return (
    <RunFrame
      run={detail}
      noun="what-if"
      source={sourceOf({ ...of, simulated })}
      trail={[
        [study, paths.study(study)],
        ["What-ifs", paths.whatIfs(study)],
      ]}
      title={`What if ${unit.speaker} had said it otherwise?`}
      summary={
        <>
          <Link href={origin}>
            {scene ? "Item" : "Game"} {game}, {statement}
          </Link>{" "}
          · {unit.role} · cost {billed(detail.spend)}
        </>
      }
    >
      <Notice tone="warn">
        This is one situation, and not a general effect. The edit passed no gate, so it may change the meaning as well
        as the wording.
      </Notice>
      <Panel flush title="The edit">
        <DiffHeads after="Edited" />
        <div className={styles.item}>
          <WordDiff before={detail.original} after={detail.text} />
        </div>
      </Panel>
      {finished("edited") + finished("control") > 0 && (
        <>
          {(hasVotes || hasTrust) && (
            <div className="halves">
              {hasVotes && (
                <SeatsChart
                  title="Votes against each seat"
                  hint={`On the first ballot after the edit. ${basis}`}
                  scale="count"
                  seats={seats.map(({ seat, role, votes }) => ({ seat, role, ...votes }))}
                />
              )}
              {perSeat && hasTrust && (
                <SeatsChart
                  title={perSeat.label.replace("the speaker", "each seat")}
                  hint={`The game's first primary outcome, for every seat. ${basis}`}
                  scale={perSeat.scale}
                  seats={seats.map(({ seat, role, trust }) => ({ seat, role, ...trust }))}
                />
              )}
            </div>
          )}
          {measured.length > 0 ? (
            <OutcomesTable
              arm="Edited"
              hint={`${basis}${measured.length < detail.outcomes.length ? " Only what was measured after the edit is listed." : ""}`}
              rows={measured.map((outcome) => ({ ...outcome, treated: outcome.edited }))}
            />
          ) : (
            <Notice>No outcome was measured after the edit. The replays show what followed it.</Notice>
          )}
        </>
      )}
      <Panel title="Replays" hint="Open one to read it beside a control.">
        <ReplayLinks replays={unit.replays} />
      </Panel>
    </RunFrame>
  );
}

function WithGame({ detail }: { detail: WhatIfDetail }): ReactNode {
  const study = useApi("GET /api/studies/{name}", { name: detail.study });
  return <Loaded query={study}>{(of) => <WhatIf detail={detail} of={of} />}</Loaded>;
}

export function WhatIfPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const query = useApi("GET /api/what-ifs/{id}", { id }, { refresh: refreshRun });
  return <Loaded query={query}>{(detail) => <WithGame detail={detail} />}</Loaded>;
}
