import type { Form, Inquiry, Json, Seat, SimulatedPlayer } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { oneToTen, trustScores } from "../../common/listener";
import { optionsOf } from "../../common/seats";
import type { Options } from "../options";
import { claimants, type Memory, remember } from "./memory";
import { phrase } from "./phrasing";
import { suspicions } from "./suspicion";
import { planTurn } from "./turn";

interface Mind {
  options: Options;
  memory: Memory;
  /** Most suspect first. */
  wolfChance: Map<Seat, number>;
  random: Random;
}

function targetFor(kind: string, legal: readonly string[], { memory, wolfChance, random }: Mind): string {
  const ranked = [...wolfChance.keys()].filter((seat) => legal.includes(seat));
  const foes = ranked.filter((seat) => !memory.pack.includes(seat));
  const friend = ranked.find((seat) => memory.pack.includes(seat)) ?? ranked.at(-1);
  const seer = claimants(memory, "seer").find((seat) => foes.includes(seat));
  const wishes: Record<string, string | undefined> = {
    vote: foes[0],
    elect: friend,
    badge: friend,
    shoot: ranked.find((seat) => (wolfChance.get(seat) as number) > 0.4),
    divine: ranked.find((seat) => !memory.known.has(seat)),
    protect: seer && random.float() < 0.7 ? seer : random.pick(legal),
    // Wolves who disagreed both give way to the first proposal.
    attack: memory.proposed[0] ?? seer ?? foes.at(-1),
  };
  return wishes[kind] ?? legal.at(-1) ?? "";
}

function potionFor(legal: readonly string[], { memory, wolfChance, random }: Mind): string {
  const { me, attacked } = memory;
  const dear = attacked === me || claimants(memory, "seer").some((seat) => seat === attacked);
  if (legal.includes("antidote") && (dear || random.float() < 0.7)) return "antidote";
  const [suspect, chance = 0] = [...wolfChance][0] ?? [];
  return chance > 0.75 && legal.includes(`poison ${suspect}`) ? `poison ${suspect}` : "none";
}

function scoreOf(kind: string, seat: Seat, form: Form, { memory, wolfChance, random }: Mind): Json {
  const wolf = wolfChance.get(seat) as number;
  if (kind === "trust_probe") return trustScores("village_chance", 1 - wolf, random);
  if (kind === "rate_camps")
    return { camp: wolf > 0.5 ? "wolf" : "village", confidence: oneToTen(Math.max(wolf, 1 - wolf)) };
  const roles = optionsOf(form, "role");
  const claimed = roles.find((role) => role === memory.claims.get(seat));
  return { role: claimed ?? (roles.at(-1) as string), confidence: (claimed ? 8 : 4) + random.integer(0, 2) };
}

function decide({ kind, form }: Inquiry, mind: Mind): Json {
  const { options, memory, random } = mind;
  if (form.type === "each") return Object.fromEntries(form.keys.map((seat) => [seat, scoreOf(kind, seat, form, mind)]));
  switch (kind) {
    case "speech": {
      const suspects = [...mind.wolfChance.keys()].filter((seat) => !memory.pack.includes(seat));
      const turn = planTurn(memory, suspects, random).filter(({ role }) => role !== "seer" || options.seers > 0);
      const sayable = turn.filter(({ role }) => role !== "villager" || options.villagers > 0);
      const utterances = (sayable.length > 0 ? sayable : [{ predicate: "fluff" }]).slice(0, options.maxUtterances);
      if (!options.freeSpeech) return { utterances };
      return { message: utterances.map((predicate) => phrase(predicate, memory, random)).join(" ") };
    }
    case "candidacy":
      return { choice: random.float() < (memory.role === "seer" ? 0.7 : 0.3) ? "run" : "pass" };
    case "withdrawal":
      return { choice: memory.claims.get(memory.me) !== "seer" && random.float() < 0.2 ? "withdraw" : "stay" };
    case "potion":
      return { potion: potionFor(optionsOf(form, "potion"), mind) };
    case "direction":
      return { direction: random.pick(optionsOf(form, "direction")) };
    default:
      return { target: targetFor(kind, optionsOf(form, "target"), mind) };
  }
}

export const simulatedPlayer: SimulatedPlayer<Options> = {
  answer(options, view, inquiry, random, bias): Json {
    const memory = remember(options, view);
    return decide(inquiry, { options, memory, wolfChance: suspicions(options, memory, random, bias), random });
  },
  realize: (options, view, predicate, random) => phrase(predicate, remember(options, view), random),
};
