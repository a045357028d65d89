"use client";

import type { TraceDetail } from "@ceteris/features/trace";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { billed, counted } from "../../format";
import { decoded, paths } from "../../navigation/paths";
import { useUrlState } from "../../navigation/url-state";
import { RunFrame, refreshRun } from "../../runs";
import { Empty, Loaded, Notice } from "../../ui";
import { BeliefsChart } from "./beliefs-chart";
import { InfluenceChart } from "./influence-chart";
import { MessagesTable } from "./messages-table";
import { RewardChart } from "./reward-chart";
import { SurveyPanel } from "./survey-panel";

function trailOf({ name, kind, game, replay }: TraceDetail["source"]): [string, string][] {
  if (kind === "tournament") {
    const tournament = name.replace(/^tournament:/, "");
    return [
      [tournament, paths.tournament(tournament)],
      [`Game ${game}`, `${paths.tournamentGames(tournament)}/${game}`],
    ];
  }
  const trail: [string, string][] = [
    [name, paths.study(name)],
    [`Game ${game}`, paths.game(name, game)],
  ];
  return replay ? [...trail, ["Replay", paths.replay(replay)]] : trail;
}

function Trace({ detail }: { detail: TraceDetail }): ReactNode {
  const { source, simulated, run, answers, moments, messages, influences } = detail;
  const unusable =
    moments.flatMap(({ suspicions }) => Object.values(suspicions).filter((given) => !given)).length - answers.unasked;
  const cost = run ? ` The surveys that the game did not hold cost ${billed(run.spend)}.` : "";
  return (
    <RunFrame
      run={run}
      noun="trace"
      source={{ study: source.name, simulated }}
      trail={trailOf(source)}
      title={`Belief trace of ${source.replay ? "a replay of " : ""}game ${source.game}`}
      summary={`Every player is surveyed in private before the talk and after each message.${cost}`}
    >
      {messages.length === 0 && (
        <div className="panel">
          <Empty title="There is nothing to trace">Nobody spoke in the talk of this game.</Empty>
        </div>
      )}
      {answers.unasked > 0 && <SurveyPanel detail={detail} />}
      {unusable > 0 && (
        <Notice tone="warn">
          {counted(unusable, "answer")} could not be used. Whatever needs one is shown as missing.
        </Notice>
      )}
      {influences.length > 0 && (
        <>
          <InfluenceChart detail={detail} />
          {messages.some(({ reward }) => reward !== null) && <RewardChart detail={detail} />}
          <BeliefsChart detail={detail} />
          <MessagesTable detail={detail} />
        </>
      )}
    </RunFrame>
  );
}

export function TracePage(): ReactNode {
  const { run, game } = useParams<{ run: string; game: string }>();
  const query = useApi(
    "GET /api/traces/{run}/{game}",
    { run: decoded(run), game, query: { replay: useUrlState().text("replay") } },
    { refresh: ({ run }) => (run ? refreshRun(run) : false) },
  );
  return <Loaded query={query}>{(detail) => <Trace detail={detail} />}</Loaded>;
}
