import { type Agent, allOrFail, createAgent, type Player } from "@ceteris/agents";
import { begin, type Deal, type Move, type Seat, type SeatInfo } from "@ceteris/engine";
import type { Path } from "@ceteris/input";
import { type Asker, entryOf, type ModelEntry, type WithEntries } from "@ceteris/models";
import { type Refiner, refinerOfTurn, scenesOf } from "@ceteris/wording/refiner";
import type { Crossed } from "./factors";
import type { PlaySpec } from "./spec";

/** Who plays each seat. */
export type Cast = (seat: SeatInfo) => Player & { refiner?: Refiner };

/** A seat's own model comes first, then its role's. */
export function castOf({ models, style }: PlaySpec): Cast {
  return ({ seat, role }) => ({ model: models.seats?.[seat] ?? models.roles?.[role] ?? models.player, style });
}

export function agentFor(spec: PlaySpec, deal: Deal, asker: Asker, cast: Cast = castOf(spec)): Agent {
  const { models, temperature, maxTokens } = spec;
  const players = new Map<Seat, ReturnType<Cast>>(begin(deal).transcript.seats.map((info) => [info.seat, cast(info)]));
  const judge = { model: models.judge ?? models.player, style: "direct", isJudge: true } as const;
  const playerOf = (seat: Seat): ReturnType<Cast> => players.get(seat) ?? judge;
  const read = spec.read === "logprobs" ? spec.read : "sample";
  const agent = createAgent({ game: deal.game, options: deal.options, asker, playerOf, temperature, maxTokens, read });
  const refines = [...players.values()].some(({ refiner }) => refiner);
  return refines ? { ...agent, deliver: throughRefiners(playerOf, asker, maxTokens) } : agent;
}

/** Every model that a run's `models` names, with where it stands there. */
export function modelsIn(models: unknown, path: Path = []): { path: Path; model: string }[] {
  if (typeof models === "string") return [{ path, model: models }];
  return Object.entries(models ?? {}).flatMap(([key, inner]) =>
    modelsIn(inner, [...path, Array.isArray(models) ? Number(key) : key]),
  );
}

/**
 * Every `provider/model` that a run calls, with where it stands in the settings. A refiner's stand with its arm or its
 * entrant.
 */
export function modelsOf(
  spec: WithEntries & {
    models: unknown;
    factors?: Crossed["factors"];
    arms?: unknown;
    entrants?: unknown;
  },
): { path: Path; model: string; entry?: ModelEntry }[] {
  const refinersIn = (list: unknown, path: Path): ReturnType<typeof modelsIn> =>
    [list ?? []]
      .flat()
      .flatMap(({ refiner, steps }: { refiner?: Refiner; steps?: unknown }, index) => [
        ...modelsIn({ model: refiner?.model, measurer: refiner?.measurer }, [...path, index, "refiner"]),
        ...refinersIn(steps, [...path, index, "steps"]),
      ]);
  const refining = [...refinersIn(spec.arms, ["arms"]), ...refinersIn(spec.entrants, ["entrants"])];
  const listening = Object.entries(spec.factors ?? {}).flatMap(([name, levels]) =>
    levels.flatMap(({ listenerModel }, index) => modelsIn({ listenerModel }, ["factors", name, index])),
  );
  return [...modelsIn(spec.models, ["models"]), ...listening, ...refining].map(({ path, model: name }) => {
    const entry = entryOf(name, spec);
    return entry ? { path, model: entry.model, entry } : { path, model: name };
  });
}

/** Has the seats with a refiner speak through it. No gate stands between, and with no candidate the base is heard. */
function throughRefiners(
  playerOf: (seat: Seat) => { model: string; refiner?: Refiner },
  asker: Asker,
  maxTokens: number,
): NonNullable<Agent["deliver"]> {
  return async (match, seat, move): Promise<Move> => {
    const { model, refiner } = playerOf(seat);
    if (!refiner || move.type !== "speech") return move;
    const refine = refinerOfTurn(asker, refiner, { model, maxTokens });
    const refinements = await allOrFail(
      scenesOf(match, seat, move).map((scene, index) =>
        refine(scene, { step: scene.position, seat, path: `refine/utterance ${index + 1}` }),
      ),
    );
    const utterances = move.utterances.map((utterance, index) => {
      const refinement = refinements[index];
      return refinement
        ? { ...utterance, delivered: refinement.candidates[0]?.text ?? utterance.delivered, refinement }
        : utterance;
    });
    return { ...move, utterances };
  };
}
