import { eventsOf } from "@ceteris/engine/transcript";
import type { ReactNode } from "react";
import { ChartFrame, type Key } from "../../charts/chart-frame";
import type { Scene } from "../scene";
import { HIDDEN_LINE, OPEN_LINE } from "../trust-lines";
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
  ["Impostor", <line key="impostor" x2={22} y1={6} y2={6} {...HIDDEN_LINE} />],
  ["Others", <line key="others" x2={22} y1={6} y2={6} {...OPEN_LINE} />],
  ["Meeting", <line key="meeting" x1={11} x2={11} y2={12} stroke="var(--grey)" strokeWidth={2} />],
  BODY,
];

export function AmongUsBoard({ scene, whole }: { scene: Scene; whole: Scene }): ReactNode {
  const told = eventsOf(scene.events, "told");
  const grid = told.find(({ kind }) => kind === "rooms")?.data.grid as string[][];
  const frames = framesOf(scene);
  const frame = frames.at(-1);
  if (!frame) return null;
  const { observer } = scene;
  const impostor = scene.seats.find(({ role }) => role === "impostor")?.seat;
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
            seats={scene.seats.map(({ seat }) => seat)}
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
