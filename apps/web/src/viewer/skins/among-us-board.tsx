import { eventsOf } from "@ceteris/engine/transcript";
import type { ReactNode } from "react";
import { ChartFrame, type Key } from "../../charts/chart-frame";
import { seatKeys } from "../../charts/seat-marks";
import type { GameView } from "../game-view";
import { framesOf } from "./among-us-frames";
import { Cross, ShipMap, Token } from "./among-us-map";
import { ShipPaths } from "./among-us-paths";

const mark = (shape: ReactNode, scale = 1): ReactNode => <g transform={`translate(11 6) scale(${scale})`}>{shape}</g>;

const BODY: Key = ["Body", mark(<Cross />)];
const MAP_KEYS: Key[] = [
  ["Impostor", mark(<Token seat="" hidden />, 0.5)],
  ["At a task", mark(<Token seat="" hidden={false} busy />, 0.5)],
];
const PATH_KEYS: Key[] = [
  ...seatKeys("Impostor"),
  ["Meeting", <line key="meeting" x1={11} x2={11} y2={12} stroke="var(--grey)" strokeWidth={2} />],
  BODY,
];

export function AmongUsBoard({ view, whole }: { view: GameView; whole: GameView }): ReactNode {
  const told = eventsOf(view.events, "told");
  const grid = told.find(({ kind }) => kind === "rooms")?.data.grid as string[][];
  const frames = framesOf(view);
  const frame = frames.at(-1);
  if (!frame) return null;
  const { observer } = view;
  const impostor = view.seats.find(({ role }) => role === "impostor")?.seat;
  const tasks = frame.places.flatMap((place) =>
    place.tasks && place.seat !== impostor ? `${place.seat} ${place.tasks.length}` : [],
  );
  return (
    <>
      <ChartFrame
        title="Map"
        hint={
          observer
            ? `What ${observer} last saw, on tick ${frame.tick}.`
            : `Tick ${frame.tick}. Tasks left: ${tasks.join(", ")}.`
        }
        legend={[...MAP_KEYS.slice(0, observer ? 1 : 2), BODY]}
      >
        {(width) => <ShipMap grid={grid} frame={frame} impostor={impostor} partial={observer !== null} width={width} />}
      </ChartFrame>
      <ChartFrame
        title="Map over time"
        hint={`Who was in which room, by tick${observer ? `, as far as ${observer} saw` : ""}.`}
        legend={PATH_KEYS}
        rows={() =>
          frames.flatMap(({ tick, round, places }) =>
            places.map(({ seat, room, to, doing }) => ({ round, tick, seat, room, to, doing })),
          )
        }
      >
        {(width) => (
          <ShipPaths
            rooms={grid.flat()}
            seats={view.seats.map(({ seat }) => seat)}
            frames={frames}
            meetings={told.flatMap(({ kind, data }) => (kind === "meeting" ? (data.tick as number) : []))}
            lastTick={framesOf(whole).at(-1)?.tick ?? 0}
            impostor={impostor}
            width={width}
          />
        )}
      </ChartFrame>
    </>
  );
}
