import { eventsOf } from "@ceteris/engine/transcript";
import type { ReactNode } from "react";
import { ChartFrame } from "../charts/chart-frame";
import { label } from "../format/words";
import { Panel } from "../ui/panel";
import type { Scene } from "./scene";
import type { Skin } from "./skins/skin";
import { pileTitle, tally } from "./tally";

const ROW = 28;
const NAME = 56;
const TOTAL = 34;

/** The latest ballot: a bar for each target, made of its voters. */
export function VotesChart({ scene, skin }: { scene: Scene; skin: Skin }): ReactNode {
  const all = eventsOf(scene.events, "voted");
  const last = all.at(-1);
  if (!last)
    return (
      <Panel title="Votes">
        <p className="hint">Nobody has voted yet.</p>
      </Panel>
    );
  const votes = all.filter(({ position }) => position === last.position);
  const piles = tally(votes);
  const longest = Math.max(...piles.map((pile) => Math.max(pile.total, pile.votes.length)));
  return (
    <ChartFrame
      title="Votes"
      hint={`${skin.roundTitle(last.round)}: ${(skin.ballotTitles[last.ballot] ?? label(last.ballot)).toLowerCase()}. Each block is a voter.`}
      rows={() =>
        votes.map(({ round, ballot, seat, target, weight, byDefault }) => ({
          round,
          ballot,
          seat,
          target,
          weight,
          ...(!scene.observer && { byDefault }),
        }))
      }
    >
      {(width) => {
        const unit = Math.min(64, (width - NAME - TOTAL) / longest);
        return (
          <svg
            width={width}
            height={piles.length * ROW}
            role="img"
            aria-label={votes.map(({ text }) => text).join(" ")}
          >
            {piles.map(({ target, total, votes }, row) => {
              const weights = votes.map(({ weight }) => (target ? weight : 1));
              const edge = (count: number): number =>
                NAME + unit * weights.slice(0, count).reduce((sum, weight) => sum + weight, 0);
              return (
                <g key={target} transform={`translate(0 ${row * ROW})`}>
                  <text y={16} fontWeight={target ? 600 : 400}>
                    {pileTitle(skin, target)}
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
