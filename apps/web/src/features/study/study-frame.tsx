"use client";

import type { StudyResult } from "@ceteris/features/study";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { useApi } from "../../api";
import { counted, label, listenersOf } from "../../format";
import { IMPORTED, paths } from "../../navigation/paths";
import { nounsOf, RunFrame, refreshRun, StudyContext, useGameTitle } from "../../runs";
import { sourceOf } from "../../saving/source";
import { KnownOutcomes, Loaded, Tag, useHasServer } from "../../ui";
import { StudyActions } from "./study-actions";

const SERVER_TABS = {
  "what-ifs": "What-ifs",
  validation: "Validation",
  gate: "Gate",
  annotation: "Annotation",
  plan: "Next study",
};

function Frame({ study, children }: { study: StudyResult; children: ReactNode }): ReactNode {
  const { study: name, spec, status } = study;
  const client = useQueryClient();
  const lastStatus = useRef(status);
  // Lists stop refreshing when the study stops, so they need one last read.
  useEffect(() => {
    if (lastStatus.current !== status) client.invalidateQueries();
    lastStatus.current = status;
  }, [client, status]);

  const { player, rewriter, judge } = spec.models;
  const listeners = listenersOf(spec);
  const { scene } = spec;
  const nouns = nounsOf(spec);
  const outcomes = useApi("GET /api/studies/{name}/measured", { name }).data ?? [];
  const title = useGameTitle(spec.game);
  const hasServer = useHasServer();
  const ways = { games: label(`${nouns.game}s`), rewrites: "Rewrites" };
  const summary = [
    scene ? (scene.conversation ? "Conversations" : "Texts") : title,
    counted(spec.games, nouns.game),
    counted(spec.arms.length, "arm"),
    spec.factors && `crossed with ${Object.keys(spec.factors).join(" and ")}`,
    scene ? !listeners && `answered by ${player}` : !spec.baseline?.startsWith(IMPORTED) && `played by ${player}`,
    listeners && `heard by ${listeners.join(", ")}`,
    spec.replay === "probe" && "probe-only",
    spec.read === "logprobs" && "read from log-probabilities",
    spec.baseline && `on the games of ${spec.baseline}`,
    rewriter !== player && `rewritten by ${rewriter}`,
    judge !== rewriter && `judged by ${judge}`,
  ];
  return (
    <StudyContext value={study}>
      <KnownOutcomes value={outcomes}>
        <RunFrame
          run={study}
          noun="study"
          concurrency={spec.concurrency}
          source={{ ...sourceOf(study), exploratory: study.exploratory }}
          title={name}
          tags={study.archived && <Tag>Archived</Tag>}
          summary={summary.filter(Boolean).join(" · ")}
          actions={<StudyActions />}
          clone={paths.clone(name)}
          tabs={{
            base: paths.study(name),
            first: "Results",
            further: hasServer ? { ...ways, ...SERVER_TABS } : study.hidden ? {} : ways,
          }}
        >
          {children}
        </RunFrame>
      </KnownOutcomes>
    </StudyContext>
  );
}

export function StudyFrame({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const query = useApi("GET /api/studies/{name}", { name }, { refresh: refreshRun });
  return <Loaded query={query}>{(study) => <Frame study={study}>{children}</Frame>}</Loaded>;
}
