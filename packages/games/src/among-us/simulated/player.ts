import type { Json, SimulatedPlayer } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { optionsOf, others } from "../../common/seats";
import { BELIEF } from "../meeting";
import type { Options } from "../options";
import { exitsOf, gridOf, movesBetween } from "../rooms";
import type { Sight } from "../sight";
import { type Memory, remember } from "./memory";
import { phrase } from "./phrasing";
import { suspicions } from "./suspicion";

/** A crewmate skips unless someone is this many times as suspect as an even share. */
const GROUNDS = 1.35;

function act(options: Options, memory: Memory, legal: readonly string[], random: Random): string {
  const { room, present, bodies, tasks, cooldown } = memory.sights.at(-1) as Sight;
  const grid = gridOf(options);
  const exits = random.shuffle(exitsOf(grid, room));
  const away = exits[0]?.direction as string;
  if (memory.isImpostor) {
    const kills = legal.filter((action) => action.startsWith("kill"));
    // In company a kill is a gamble that the others are at their tasks.
    if (kills.length > 0 && random.float() < (kills.length === 1 ? 1 : 0.6)) return random.pick(kills);
    return bodies.length > 0 || (present.length === 0 && !cooldown && random.float() < 0.6) ? away : "wait";
  }
  const duty = ["report", ...(memory.scene ? [] : ["task"])].find((action) => legal.includes(action));
  if (duty) return duty;
  const errands = memory.scene ? [memory.scene] : tasks;
  const distance = (from: string): number => Math.min(...errands.map((to) => movesBetween(grid, from, to)));
  return exits.find(({ to }) => distance(to) < distance(room))?.direction ?? away;
}

export const simulatedPlayer: SimulatedPlayer<Options> = {
  answer(options, view, { kind, form }, random, bias): Json {
    const memory = remember(view);
    if (kind === "action") return { action: act(options, memory, optionsOf(form, "action"), random) };
    const candidates = form.type === "each" ? form.keys : others(memory.meeting?.order ?? [], view.seat);
    const chances = suspicions(view, memory, candidates, random, bias);
    if (form.type === "each")
      return Object.fromEntries(
        form.keys.map((seat) => [seat, { [BELIEF]: Math.round(100 * (chances.get(seat) as number)) }]),
      );
    if (kind === "speech") return { message: phrase(memory, [...chances.keys()], random) };
    const [suspect, chance] = [...chances][0] as [string, number];
    return { target: memory.isImpostor || chance * chances.size >= GROUNDS ? suspect : "skip" };
  },
};
