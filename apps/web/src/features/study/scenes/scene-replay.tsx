import { eventsOf } from "@ceteris/engine/transcript";
import type { Scene } from "@ceteris/experiment";
import type { ReplayDetail } from "@ceteris/features/study";
import type { CallDetail } from "@ceteris/runner";
import type { ReactNode } from "react";
import { level } from "../../../format";
import { useUrlState } from "../../../navigation/url-state";
import { Panel } from "../../../ui";
import { DiffHeads } from "../../../ui/word-diff";
import styles from "../../../ui/word-diff.module.css";
import { CallsDialog, callsIn, replayName } from "../../../viewer";
import { Turns } from "./turns";
import { type Side, WordingPair } from "./wording-pair";

function sideOf(replay: ReplayDetail, scene: Scene): Side {
  const { id, unit, transcript, outcomes } = replay;
  const { events = [], probes = [] } = transcript ?? {};
  const answers = outcomes
    .filter(({ name }) => Object.hasOwn(scene.ask, name))
    .map(({ name, label, scale, value }) => {
      const asked = probes.filter(({ kind }) => kind === name);
      const each = asked.map(({ seat, scores }) => `${seat} ${level(Object.values(scores ?? {})[0]?.[name], scale)}`);
      return (
        <p key={name}>
          <span className="muted">{label}:</span> <strong>{value === null ? "no answer" : level(value, scale)}</strong>{" "}
          {each.length > 1 && <span className="hint">({each.join(", ")})</span>}
        </p>
      );
    });
  return {
    replay: id,
    arm: replayName(replay, unit.replays),
    words: eventsOf(events, "said").find(({ position }) => position === unit.fork)?.text ?? "",
    replies: events
      .filter(({ position, type }) => position > unit.fork && type !== "meant")
      .map((event) => ({ speaker: event.type === "said" ? event.seat : null, text: event.text })),
    answers,
  };
}

export function BothAnswers({ scene, pair }: { scene: Scene; pair: [ReplayDetail, ReplayDetail] }): ReactNode {
  const [before, after] = [sideOf(pair[0], scene), sideOf(pair[1], scene)];
  return (
    <Panel flush title="Both wordings, and their answers" hint="All before the treated turn is the same.">
      <DiffHeads before={before.arm} after={after.arm} />
      <div className={styles.item}>
        <WordingPair before={before} after={after} subject="this item" />
      </div>
    </Panel>
  );
}

/** From the treated turn to the questions at the end. Those who answer come first, and the rewriter last. */
async function callsOf({ id, study, unit, transcript }: ReplayDetail): Promise<CallDetail[]> {
  const steps = Array.from({ length: (transcript?.steps.length ?? 0) - unit.fork + 1 }, (_, at) => unit.fork + at);
  const [treated = [], ...later] = await Promise.all(
    steps.map((step) => callsIn({ study, game: unit.game, replay: id }, step)),
  );
  return [...later.flat(), ...treated];
}

/** The whole of one replay, and the calls behind it. */
export function WholeReplay({ detail, scene }: { detail: ReplayDetail; scene: Scene }): ReactNode {
  const { id, study, unit, transcript } = detail;
  const url = useUrlState();
  return (
    transcript && (
      <>
        <Panel flush title="All turns of this replay">
          <Turns scene={scene} branch={{ study, game: unit.game, replay: id }} transcript={transcript} units={[unit]} />
        </Panel>
        {url.text("calls") && <CallsDialog step={unit.fork} readCalls={() => callsOf(detail)} />}
      </>
    )
  );
}
