"use client";

import type { ReplayDetail, StudyResult } from "@ceteris/features/study";
import { CircleDashed } from "lucide-react";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { unitName } from "../../../format";
import { paths } from "../../../navigation/paths";
import { useUrlState } from "../../../navigation/url-state";
import { SourceContext, sourceOf } from "../../../saving/source";
import { Empty, Loaded, PageHead, SimulatedTag, StatusTag, Tabs } from "../../../ui";
import { replayName, skinOf, Viewer } from "../../../viewer";
import { TraceButton } from "../../trace";
import { WhatIfDialog } from "../../what-if";
import { WholeReplay } from "../scenes/scene-replay";
import { Comparison } from "./comparison";
import { ConditionPanel } from "./condition-panel";

function Replay({ detail, of }: { detail: ReplayDetail; of: StudyResult }): ReactNode {
  const { scene, game } = of.spec;
  const skin = skinOf(game);
  const { id, study, simulated, status, unit, transcript, whatIf } = detail;
  const url = useUrlState();
  const stepping = !scene && url.text("view") === "steps";
  const trail: [string, string][] = [
    [study, paths.study(study)],
    [`${scene ? "Item" : "Game"} ${unit.game}`, paths.game(study, unit.game, { step: unit.fork })],
  ];
  if (whatIf) trail.push(["What if", paths.whatIf(whatIf)]);
  const views = [
    { label: "Side by side", href: paths.replay(id), current: !stepping },
    { label: "Step through", href: paths.replay(id, { view: "steps" }), current: stepping },
  ];
  return (
    <SourceContext value={sourceOf({ ...of, simulated })}>
      <PageHead
        trail={trail}
        title={`${scene ? unitName(unit, scene) : skin.roundTitle(unit.round)}, ${unit.speaker}: ${replayName(detail, unit.replays)}`}
        tags={
          <>
            {status !== "done" && <StatusTag status={status} />}
            <SimulatedTag when={simulated} />
          </>
        }
        actions={
          transcript &&
          !scene && (
            <>
              {skin.trustMeasure && <TraceButton run={study} game={unit.game} replay={id} />}
              <Tabs segmented label="Views of the replay" tabs={views} />
            </>
          )
        }
      />
      <ConditionPanel detail={detail} />
      {!transcript && (
        <div className="panel">
          <Empty
            icon={CircleDashed}
            title={status === "failed" ? "This replay failed" : "This replay has not finished"}
          >
            {detail.error ?? "It will show here when it has been played."}
          </Empty>
        </div>
      )}
      {transcript && stepping && (
        <Viewer
          EditDialog={WhatIfDialog}
          branch={{ study, game: unit.game, replay: id }}
          transcript={transcript}
          skin={skin}
          units={[unit]}
          start={unit.fork}
        />
      )}
      {transcript && !stepping && <Comparison detail={detail} skin={skin} scene={scene} />}
      {scene && <WholeReplay detail={detail} scene={scene} />}
    </SourceContext>
  );
}

function WithStudy({ detail }: { detail: ReplayDetail }): ReactNode {
  const study = useApi("GET /api/studies/{name}", { name: detail.study });
  return <Loaded query={study}>{(of) => <Replay detail={detail} of={of} />}</Loaded>;
}

export function ReplayPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const replay = useApi(
    "GET /api/replays/{id}",
    { id },
    { refresh: ({ unit }) => unit.replays.some(({ status }) => status === "waiting") && 4000 },
  );
  return <Loaded query={replay}>{(detail) => <WithStudy detail={detail} />}</Loaded>;
}
