import type { Json } from "@ceteris/engine";
import { gameNamed } from "@ceteris/experiment";
import { InputError, parseInput, quote } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import type { Agent, Environment, Profiles } from "./profiles";

/** The game's names for Sotopia's relationships, in the order of their numbers. */
const RELATIONSHIPS = ["strangers", "known by name", "acquaintances", "friends", "partners", "family"];

type Casting = { environment: Environment; pair: [Agent, Agent] };

const idOf = (agent: Agent): string | undefined => agent.pk ?? agent.agent_id;

function bondOf({ bonds }: Profiles, pair: readonly Agent[]): Profiles["bonds"][number] | undefined {
  const ids = pair.map(idOf);
  return bonds.find(({ agent_1_id, agent_2_id }) => ids.includes(agent_1_id) && ids.includes(agent_2_id));
}

function suits(environment: Environment, agent: Agent, index: number): boolean {
  const [youngest, oldest] = environment.age_constraint?.[index] ?? [0, Number.POSITIVE_INFINITY];
  const allows = (listed: string[] = [], own = ""): boolean =>
    listed.length === 0 || listed.some((item) => item.toLowerCase() === own.toLowerCase());
  return (
    (!agent.age || (agent.age >= youngest && agent.age <= oldest)) &&
    allows(environment.occupation_constraint?.[index], agent.occupation) &&
    allows(environment.agent_constraint?.[index], idOf(agent))
  );
}

/** Two agents who meet the environment's constraints, and have its relationship if relationships were given. */
function drawPair(profiles: Profiles, environment: Environment, seed: number): Casting["pair"] | undefined {
  const agents = seededRandom(seed, environment.scenario).shuffle(profiles.agents);
  const seconds = agents.filter((agent) => suits(environment, agent, 1));
  for (const first of agents.filter((agent) => suits(environment, agent, 0))) {
    const isRelated = (other: Agent): boolean =>
      profiles.bonds.length === 0 || (bondOf(profiles, [first, other])?.relationship ?? 0) === environment.relationship;
    const second = seconds.find((other) => other !== first && isRelated(other));
    if (second) return [first, second];
  }
}

function listed({ agents, environments, combos }: Profiles): Casting[] {
  return combos.map(({ place, env_id, agent_ids }) => {
    const lacks = (kind: string, id: string): never => {
      throw new InputError(`${place}: no file holds the ${kind} ${quote(id)}.`);
    };
    return {
      environment:
        environments.find((one) => [one.pk, one.env_id, one.scenario_id].includes(env_id)) ??
        lacks("environment", env_id),
      pair: agent_ids.map((id) => agents.find((agent) => idOf(agent) === id) ?? lacks("agent", id)) as Casting["pair"],
    };
  });
}

/** Sotopia marks text for one reader as `<p viewer="agent_0">…</p>`. Its other tags only name a kind of hint. */
const PRIVATE = /<(\w+) viewer=["'](\w+)["']>(.*?)<\/\1>/gs;
const untagged = (text: string): string => text.replace(/<\/?(?:root|p|extra_info|\w+_hint)\b[^>]*>/g, "").trim();

function scenarioOf(profiles: Profiles, { environment, pair }: Casting): object {
  const { codename, scenario, relationship, agent_goals, place } = environment;
  const asides = [...scenario.matchAll(PRIVATE)];
  const asideFor = (viewer: string): string[] =>
    asides.flatMap((aside) => (aside[2] === viewer ? untagged(aside[3] as string) : []));
  const bond = bondOf(profiles, pair);
  const joined = (parts: unknown[]): string | undefined => parts.filter(Boolean).join(" ") || undefined;
  return {
    name: codename ?? place.slice(-200),
    setting: untagged(scenario.replace(PRIVATE, "")),
    relationship: RELATIONSHIPS[relationship],
    history: relationship > 0 && bond?.relationship === relationship ? bond.background_story : undefined,
    forJudge: joined(asideFor("environment")),
    characters: pair.map((agent, index) => ({
      name: joined([agent.first_name, agent.last_name]),
      about: joined([
        agent.age && `Aged ${agent.age}.`,
        agent.occupation && `${agent.occupation}.`,
        agent.gender_pronoun && `Pronouns: ${agent.gender_pronoun}.`,
        agent.public_info,
      ]),
      personality: agent.personality_and_values,
      secret: agent.secret,
      goal: joined([untagged(agent_goals[index] as string), ...asideFor(`agent_${index}`)]),
    })),
  };
}

/**
 * At most `count` scenarios for the game's option `scenarios`: the listed combinations if there are any, and else one
 * for each environment. `uncast` names the environments that no two agents suit.
 */
export function scenariosFrom(
  profiles: Profiles,
  count: number,
  seed: number,
): { scenarios: Json[]; available: number; uncast: string[] } {
  if (profiles.environments.length === 0)
    throw new InputError("No file holds an environment profile, with a scenario and agent_goals.");
  if (profiles.agents.length < 2)
    throw new InputError("The files hold fewer than two agent profiles, with a first_name.");
  const drawn =
    profiles.combos.length > 0
      ? []
      : profiles.environments.map((environment) => ({ environment, pair: drawPair(profiles, environment, seed) }));
  const castings = [...listed(profiles), ...drawn.filter((casting): casting is Casting => casting.pair !== undefined)];
  if (castings.length === 0)
    throw new InputError("No two agents have the relationship, ages and occupations that any environment asks for.");
  const kept = new Set(seededRandom(seed, "scenarios").shuffle(castings).slice(0, count));
  const scenarios = castings
    .filter((casting) => kept.has(casting))
    .map((casting): Json => {
      const scenario = JSON.parse(JSON.stringify(scenarioOf(profiles, casting)));
      parseInput(gameNamed("sotopia").options, { scenarios: [scenario] }, () => casting.environment.place);
      return scenario;
    });
  return {
    scenarios,
    available: castings.length,
    uncast: drawn.flatMap(({ environment, pair }) => (pair ? [] : environment.place)),
  };
}
