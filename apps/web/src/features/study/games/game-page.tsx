"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { counted } from "../../../format";
import { paths } from "../../../navigation/paths";
import { useUrlState } from "../../../navigation/url-state";
import { useStudy, whileRunning } from "../../../runs";
import { Loaded, StatusTag, Tabs } from "../../../ui";
import { GameHead, roundNameOf, skinOf, Viewer } from "../../../viewer";
import { TraceButton } from "../../trace";
import { WhatIfDialog } from "../../what-if";
import { ItemView } from "../scenes/item-view";
import { Checkpoints } from "./checkpoints";

export function GamePage(): ReactNode {
  const study = useStudy();
  const { game } = useParams<{ game: string }>();
  const query = useApi(
    "GET /api/studies/{name}/games/{game}",
    { name: study.study, game },
    { refresh: whileRunning(study).refresh },
  );
  const listing = useUrlState().text("view") === "checkpoints";
  const skin = skinOf(study.spec.game);
  const { scene } = study.spec;
  if (scene) return <Loaded query={query}>{(detail) => <ItemView detail={detail} scene={scene} />}</Loaded>;
  return (
    <Loaded query={query}>
      {(detail) => (
        <>
          <GameHead
            game={detail.game}
            tag={detail.status !== "done" && <StatusTag status={detail.status} />}
            facts={[
              counted(detail.rounds, roundNameOf(skin)),
              detail.winners && !skin.scored && `winner: ${detail.winners.join(", ") || "nobody"}`,
            ]}
            error={detail.error}
          >
            {skin.trustMeasure && detail.status === "done" && <TraceButton run={detail.study} game={detail.game} />}
            <Tabs
              segmented
              label="Views of the game"
              tabs={[
                { label: "Step through", href: paths.game(detail.study, detail.game), current: !listing },
                {
                  label: "Checkpoints",
                  href: paths.game(detail.study, detail.game, { view: "checkpoints" }),
                  current: listing,
                },
              ]}
            />
          </GameHead>
          {listing ? (
            <Checkpoints detail={detail} skin={skin} />
          ) : (
            <Viewer
              EditDialog={WhatIfDialog}
              branch={{ study: detail.study, game: detail.game }}
              transcript={detail.transcript}
              skin={skin}
              units={detail.checkpoints.flatMap(({ units }) => units)}
              start={detail.checkpoints[0]?.position ?? -1}
            />
          )}
        </>
      )}
    </Loaded>
  );
}
