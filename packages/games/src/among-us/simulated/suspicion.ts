import type { Seat, View } from "@ceteris/engine";
import type { SimulatedBias } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { CERTAIN, NOISE, styleSuspicion } from "../../common/listener";
import { cluesOf, type Memory } from "./memory";

function fromSight(memory: Memory, seat: Seat): number {
  if (memory.isImpostor) return 0;
  if (memory.kill?.seat === seat) return 2 * CERTAIN;
  const { leavers, bystanders } = cluesOf(memory);
  return (leavers.includes(seat) ? 0.8 : 0) + (bystanders.includes(seat) && memory.meeting?.reporter !== seat ? 1 : 0);
}

/** Each speaker counts once for each thing said, however often they repeat it. */
function fromTalk({ me, statements }: Memory, seat: Seat): number {
  const heard = statements.filter((statement) => statement.seat !== me);
  const speakers = (says: (statement: Memory["statements"][number]) => boolean): number =>
    new Set(heard.filter(says).map((statement) => statement.seat)).size;
  return (
    2 * CERTAIN * speakers((said) => said.seat === seat && said.confessed) +
    CERTAIN * speakers((said) => said.seat === seat && said.killer === me) +
    2 * speakers(({ killer }) => killer === seat) +
    0.35 * speakers(({ accused, thisMeeting }) => thisMeeting && accused === seat) -
    0.25 * speakers(({ defended, thisMeeting }) => thisMeeting && defended === seat)
  );
}

/** Each candidate's chance of being the impostor, most suspect first. The impostor gives how suspect each looks. */
export function suspicions(
  view: View,
  memory: Memory,
  candidates: readonly Seat[],
  random: Random,
  bias: SimulatedBias,
): Map<Seat, number> {
  const weights = candidates.map((seat): [Seat, number] => {
    const odds = fromSight(memory, seat) + fromTalk(memory, seat) + styleSuspicion(view.events, seat, bias);
    return [seat, Math.exp(odds + NOISE * random.normal())];
  });
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return new Map(weights.sort(([, a], [, b]) => b - a).map(([seat, weight]) => [seat, weight / total]));
}
