import type { ProbeAnswer } from "@ceteris/engine";
import { eventsOf, JUDGE } from "@ceteris/engine/transcript";
import { Fragment, type ReactNode, use } from "react";
import { label, level } from "../../format";
import { SaveCsv } from "../../saving/save-button";
import { SourceContext } from "../../saving/source";
import { Panel, SimulatedTag } from "../../ui";
import { type GameView, nameIn } from "../game-view";
import styles from "./sotopia.module.css";

const RANGES = {
  goal: "0 to 10",
  relationship: "−5 to 5",
  believability: "0 to 10",
  knowledge: "0 to 10",
  financial_gain: "−5 to 5",
  secret: "−10 to 0",
  social_rules: "−10 to 0",
};
const DIMENSIONS = Object.keys(RANGES);

function Facts({ facts }: { facts: Record<string, unknown> }): ReactNode {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).map(
        ([name, text]) =>
          typeof text === "string" && (
            <Fragment key={name}>
              <dt>{label(name)}</dt>
              <dd className="words">{text}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

function Scenario({ view }: { view: GameView }): ReactNode {
  const told = eventsOf(view.events, "told");
  const about = (kind: string, seat?: string): Record<string, unknown> =>
    Object.assign(
      {},
      ...told.filter((event) => event.kind === kind && event.data.seat === seat).map(({ data }) => data),
    );
  const { setting, relationship, history } = about("scenario");
  return (
    <Panel title="Scenario" hint={about("title").name as string | undefined}>
      <Facts facts={{ setting, relationship, history, forTheJudge: about("note").note }} />
      {view.seats.map(({ seat }) => {
        const { goal, secret, about: known, personality } = about("profile", seat);
        return (
          <div key={seat} className="stack tight">
            <h3>{nameIn(view.seats, seat)}</h3>
            <Facts facts={{ goal: goal ?? "Unknown", secret, about: known, personality }} />
          </div>
        );
      })}
    </Panel>
  );
}

function Scores({ verdict: { scores, reasons } }: { verdict: ProbeAnswer }): ReactNode {
  const source = use(SourceContext);
  if (!scores)
    return (
      <Panel title="Scores">
        <p className="hint">The judge gave no valid answer, so the scores are missing.</p>
      </Panel>
    );
  const seats = Object.keys(scores);
  const rows = seats.flatMap((seat) =>
    DIMENSIONS.map((name) => ({
      seat,
      dimension: name,
      score: scores[seat]?.[name] as number,
      reason: reasons?.[seat]?.[`${name}_reason`],
    })),
  );
  const overall = (seat: string): number =>
    rows.reduce((sum, row) => sum + (row.seat === seat ? row.score : 0), 0) / DIMENSIONS.length;
  return (
    <Panel
      flush
      title="Scores"
      hint="From the judge model, once the scene was over."
      actions={
        <>
          <SimulatedTag when={source?.simulated} />
          <SaveCsv subject="scores" rows={() => rows} />
        </>
      }
    >
      <table className={styles.scores} aria-label="Scores">
        <thead>
          <tr>
            {["Score", ...seats].map((header) => (
              <th key={header} scope="col">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(RANGES).map(([name, range]) => (
            <tr key={name}>
              <td>
                {label(name)} <p className="hint">{range}</p>
              </td>
              {rows
                .filter(({ dimension }) => dimension === name)
                .map(({ seat, score, reason }) => (
                  <td key={seat}>
                    <strong>{String(score).replace("-", "−")}</strong> <p className="hint words">{reason}</p>
                  </td>
                ))}
            </tr>
          ))}
          <tr>
            <td>
              Overall <p className="hint">The plain mean</p>
            </td>
            {seats.map((seat) => (
              <td key={seat}>
                <strong>{level(overall(seat), "points")}</strong>
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </Panel>
  );
}

export function SotopiaBoard({ view, whole }: { view: GameView; whole: GameView }): ReactNode {
  const verdict = whole.probes.findLast(({ seat }) => seat === JUDGE);
  return (
    <>
      <Scenario view={view} />
      {verdict && <Scores verdict={verdict} />}
    </>
  );
}
