import type { Scene } from "@ceteris/experiment";
import type { ReplayDetail, RewriteRow } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { useUrlState } from "../../../navigation/url-state";
import { Failure, Loading, Notice, type Option, Select } from "../../../ui";
import { CONTROL, conditionName, OutcomesTable, ReplayLinks, replayName, type Skin } from "../../../viewer";
import { BothAnswers } from "../scenes/scene-replay";
import { ChangedWords } from "./changed-words";
import { endsAtProbe, SideBySide } from "./side-by-side";

/** Such a change has nothing to show beyond the two wordings. */
const isPlain = ({ forked, attempts }: RewriteRow): boolean => forked && attempts.length === 0;

/** A replay beside its baseline and one partner under the same condition: a control if it is treated, and a treatment if it is a control. */
export function Comparison({ detail, skin, scene }: { detail: ReplayDetail; skin: Skin; scene?: Scene }): ReactNode {
  const url = useUrlState();
  const { replays, speaker, role } = detail.unit;
  const isControl = detail.arm === CONTROL;
  const partners = replays.filter(
    (replay) =>
      replay.status === "done" &&
      conditionName(replay) === conditionName(detail) &&
      (replay.arm === CONTROL) !== isControl,
  );
  const id = (partners.find((replay) => replay.id === url.text("with")) ?? partners[0])?.id;
  const partner = useApi("GET /api/replays/{id}", { id: id ?? "" }, { enabled: id !== undefined });
  const [control, treatment] = isControl ? [detail, partner.data] : [partner.data, detail];
  const valueIn = (replay: ReplayDetail | undefined, name: string): number | null =>
    replay?.outcomes.find((outcome) => outcome.name === name)?.value ?? null;

  return (
    <>
      <div className="filters spread">
        <div className="stack tight">
          <span className="hint">
            Replays for {speaker} {!scene && `(${role})`}
          </span>
          <ReplayLinks replays={replays} current={detail.id} />
        </div>
        {partners.length > 1 && (
          <Select
            label="Compare with"
            value={id}
            options={partners.map((replay): Option => [replay.id, replayName(replay, replays)])}
            onChange={(other) => url.set({ with: other })}
          />
        )}
      </div>
      <Failure error={partner.error} />
      {isControl && (
        <Notice>
          This replay is a control: nothing in it was rewritten.{treatment && ` It is shown beside ${treatment.arm}.`}
        </Notice>
      )}
      {scene && control && treatment && <BothAnswers scene={scene} pair={[control, treatment]} />}
      {treatment && !(scene && control && treatment.rewrites.every(isPlain)) && <ChangedWords treatment={treatment} />}
      {partner.isLoading ? (
        <Loading />
      ) : (
        <>
          {!scene && (
            <SideBySide
              detail={detail}
              replays={[control, treatment].filter((replay) => replay !== undefined)}
              skin={skin}
            />
          )}
          <OutcomesTable
            arm={treatment?.arm ?? "Treatment"}
            hint="One replay against one control. A difference here may be drift alone."
            rows={detail.outcomes
              .filter(({ probed }) => probed || scene || !endsAtProbe(detail))
              .map((outcome) => ({
                ...outcome,
                control: valueIn(control, outcome.name),
                treated: valueIn(treatment, outcome.name),
              }))}
          />
        </>
      )}
    </>
  );
}
