import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import { Check, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../format";
import { Panel } from "../../ui";
import type { GameView } from "../game-view";
import styles from "./avalon.module.css";
import { type Proposal, type Quest, questsIn } from "./avalon-quests";

function QuestToken({ quest, number, due }: { quest: Quest; number: number; due: boolean }): ReactNode {
  const { size, failsNeeded, result } = quest;
  const ending = result && (result.succeeded ? "Succeeded" : "Failed");
  const note = result
    ? result.fails !== null && counted(result.fails, "fail")
    : failsNeeded > 1 && `takes ${failsNeeded} fails`;
  return (
    <li className={styles.quest} data-ending={ending} aria-current={due ? "step" : undefined}>
      <span className="hint">Quest {number}</span>
      <span className={styles.token}>{result ? result.succeeded ? <Check /> : <X /> : (size ?? "?")}</span>
      <span>{ending ?? (size && `team of ${size}`)}</span>
      <span className="hint">{note}</span>
    </li>
  );
}

function Cell({ proposal: { team, votes }, seat }: { proposal: Proposal; seat: Seat }): ReactNode {
  const vote = votes[seat];
  const aboard = team.includes(seat);
  const Icon = vote === null ? Minus : vote && (vote === "approve" ? Check : X);
  const meaning = [aboard ? "on the team" : "off the team", vote === null ? "no vote" : vote && `votes to ${vote}`];
  return (
    <td>
      <span
        className={styles.cell}
        data-aboard={aboard}
        data-vote={vote}
        role="img"
        aria-label={meaning.filter(Boolean).join(", ")}
      >
        {Icon && <Icon />}
      </span>
    </td>
  );
}

export function QuestBoard({ view }: { view: GameView }): ReactNode {
  const { quests, proposals } = questsIn(view.events);
  const endings = eventsOf(view.events, "told").filter(({ kind }) => kind === "shot" || kind === "end");
  const due = endings.some(({ kind }) => kind === "end") ? -1 : quests.findIndex(({ result }) => !result);
  return (
    <Panel title="Quest board" hint="A row of votes for each proposal. The team is circled.">
      <ol className={styles.quests} aria-label="Quests">
        {quests.map((quest, index) => (
          <QuestToken key={index} quest={quest} number={index + 1} due={index === due} />
        ))}
      </ol>
      {proposals.length > 0 && (
        <div className={styles.scroller}>
          <table className={styles.proposals} aria-label="Proposals">
            <thead>
              <tr>
                <th>Quest</th>
                <th>By</th>
                {view.seats.map(({ seat, camp }) => (
                  <th key={seat} data-camp={camp}>
                    {seat}
                  </th>
                ))}
                <th>Goes</th>
              </tr>
            </thead>
            <tbody>
              {proposals.map((proposal, index) => {
                const opens = proposals[index - 1]?.quest !== proposal.quest;
                return (
                  <tr key={proposal.round} data-opens={opens}>
                    <th scope="row">{opens && proposal.quest}</th>
                    <td>{proposal.leader}</td>
                    {view.seats.map(({ seat }) => (
                      <Cell key={seat} proposal={proposal} seat={seat} />
                    ))}
                    <td>{proposal.approved !== null && (proposal.approved ? <strong>yes</strong> : "no")}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
      {endings.length > 0 && <p>{endings.map(({ text }) => text).join(" ")}</p>}
    </Panel>
  );
}
