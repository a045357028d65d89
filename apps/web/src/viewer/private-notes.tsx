import type { ProbeAnswer } from "@ceteris/engine";
import { JUDGE } from "@ceteris/engine/transcript";
import type { ReactNode } from "react";
import { counted, label, percent } from "../format";
import type { Turn } from "./game-view";
import styles from "./turn.module.css";

export function Folded({ summary, lines }: { summary: string; lines: readonly string[] }): ReactNode {
  return (
    <details>
      <summary>{summary}</summary>
      <ul className={styles.narration}>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </details>
  );
}

/** A reading's score has many decimals, and its coverage is a share. */
function scoreText([measure, score]: [string, number]): string {
  return measure.endsWith(" coverage") ? percent(score, 0) : String(Number(score.toFixed(1)));
}

function probeText({ seat, scores }: ProbeAnswer): string {
  const reads = Object.entries(scores ?? {}).map(
    ([target, measures]) => `${target} ${Object.entries(measures).map(scoreText).join("/")}`,
  );
  return `${seat}: ${scores ? reads.join(", ") : "no valid answer"}`;
}

function verdictLines({ scores, reasons }: ProbeAnswer): string[] {
  if (!scores) return ["The judge gave no valid answer."];
  return Object.entries(scores).flatMap(([seat, measures]) =>
    Object.entries(measures).map(
      ([name, score]) =>
        `${seat}, ${label(name).toLowerCase()}: ${score}. ${reasons?.[seat]?.[`${name}_reason`] ?? ""}`,
    ),
  );
}

/** What came before a turn and reached no other seat: answers to probes, a judge's scores, and movers' reasoning. */
export function PrivateNotes({ turn }: { turn: Turn }): ReactNode {
  const verdict = turn.probes.find(({ seat }) => seat === JUDGE);
  const probes = turn.probes.filter((probe) => probe !== verdict);
  const given = probes.map(({ scores }) => Object.keys(Object.values(scores ?? {})[0] ?? {}));
  // An invalid reading has only its coverage.
  const [measures = []] = given.toSorted((a, b) => b.length - a.length);
  return (
    <>
      {verdict && <Folded summary="The judge's scores" lines={verdictLines(verdict)} />}
      {probes.length > 0 && (
        <Folded
          summary={`Probe of ${counted(probes.length, "player")}${turn.events.length > 0 ? ", just before" : ""}`}
          lines={[`Each shows ${measures.join(" / ").replaceAll("_", " ")}.`, ...probes.map(probeText)]}
        />
      )}
      {turn.reasoning.map(({ seat, notes }) => (
        <Folded
          key={seat}
          summary={`${seat}'s private reasoning`}
          lines={Object.entries(notes).map(([stage, note]) => `${label(stage)}: ${note}`)}
        />
      ))}
    </>
  );
}
