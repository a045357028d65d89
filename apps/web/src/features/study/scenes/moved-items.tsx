import type { OutcomeInfo } from "@ceteris/engine";
import type { Scene } from "@ceteris/experiment";
import type { UnitDifferences } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { difference, level, unitName } from "../../../format";
import { paths } from "../../../navigation/paths";
import { Link } from "../../../ui";
import { DiffHeads } from "../../../ui/word-diff";
import styles from "../../../ui/word-diff.module.css";
import { WordingPair } from "./wording-pair";

interface Props {
  study: string;
  scene: Scene;
  outcome: OutcomeInfo;
  page: UnitDifferences;
  /** In a moderation, each side is an effect. */
  ofEffects: boolean;
}

export function MovedItems({ study, scene, outcome, page, ofEffects }: Props): ReactNode {
  const { a, b } = page.sides;
  const answer = (value: number): ReactNode => (
    <>
      <span className="muted">{ofEffects ? "The effect" : outcome.label}:</span>{" "}
      <strong>{(ofEffects ? difference : level)(value, outcome.scale)}</strong>
    </>
  );
  return (
    <>
      <DiffHeads before={b} after={a} />
      <ul aria-label="Items">
        {page.items.map(({ wordings, ...unit }) => (
          <li key={unit.unit} className={`stack tight ${styles.item}`}>
            <div className="row small-text">
              <Link href={paths.game(study, unit.game)}>{unitName(unit, scene)}</Link>
              <strong>{difference(unit.difference, outcome.scale)}</strong>
              <span className="muted">cluster {unit.cluster}</span>
            </div>
            {wordings?.a && wordings.b && (
              <WordingPair
                subject={unitName(unit, scene)}
                before={{ ...wordings.b, arm: b, answers: answer(unit.b) }}
                after={{ ...wordings.a, arm: a, answers: answer(unit.a) }}
              />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
