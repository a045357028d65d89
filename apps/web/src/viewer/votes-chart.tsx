import { eventsOf } from "@ceteris/engine/transcript";
import type { ReactNode } from "react";
import { ChartFrame } from "../charts/chart-frame";
import { label } from "../format";
import { pick } from "../saving/csv";
import { Panel } from "../ui";
import type { GameView } from "./game-view";
import type { Skin } from "./skins/skin";
import { tally, targetTitle } from "./tally";

const ROW = 28;
const NAME = 64;
const TOTAL = 34;

/** The latest ballot: a bar for each target, made of its voters. */
export function VotesChart({ view, skin }: { view: GameView; skin: Skin }): ReactNode {
  const all = eventsOf(view.events, "voted");
  const last = all.at(-1);
  if (!last)
    return (
      <Panel title="Votes">
        <p className="hint">Nobody has voted yet.</p>
      </Panel>
    );
  const votes = all.filter(({ position }) => position === last.position);
  const groups = tally(votes);
  const longest = Math.max(...groups.map((group) => Math.max(group.total, group.votes.length)));
  return (
    <ChartFrame
      title="Votes"
      hint={`${skin.roundTitle(last.round)}: ${(skin.ballotTitles[last.ballot] ?? label(last.ballot)).toLowerCase()}. Each block is a voter.`}
      rows={() =>
        votes.map((vote) => ({
          ...pick(vote, ["round", "ballot", "seat", "target", "weight"]),
          ...(!view.observer && { byDefault: vote.byDefault }),
        }))
      }
    >
      {(width) => {
        const unit = Math.min(64, (width - NAME - TOTAL) / longest);
        return (
          <svg
            width={width}
            height={groups.length * ROW}
            role="img"
            aria-label={votes.map(({ text }) => text).join(" ")}
          >
            {groups.map(({ target, total, votes }, row) => {
              const weights = votes.map(({ weight }) => (target ? weight : 1));
              const edge = (count: number): number =>
                NAME + unit * weights.slice(0, count).reduce((sum, weight) => sum + weight, 0);
              return (
                <g key={target} transform={`translate(0 ${row * ROW})`}>
                  <text y={16} fontWeight={target ? 600 : 400}>
                    {targetTitle(skin, target)}
                  </text>
                  {votes.map(({ seat }, index) => (
                    <g key={seat}>
                      <rect
                        x={edge(index)}
                        width={edge(index + 1) - edge(index) - 2}
                        height={ROW - 4}
                        rx={3}
                        fill={target ? "var(--blue)" : "var(--grey)"}
                        fillOpacity={0.28}
                      />
                      <text x={(edge(index) + edge(index + 1)) / 2 - 1} y={16} textAnchor="middle">
                        {seat}
                      </text>
                    </g>
                  ))}
                  {target && (
                    <text x={edge(votes.length) + 6} y={16} fontWeight={600}>
                      {total}
                    </text>
                  )}
                </g>
              );
            })}
          </svg>
        );
      }}
    </ChartFrame>
  );
}
