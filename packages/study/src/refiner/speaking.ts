import { type Agent, together } from "@ceteris/agents";
import type { Move, Seat } from "@ceteris/engine";
import type { Asker } from "@ceteris/models";
import { type Refiner, refinerOfTurn, scenesOf } from "@ceteris/wording/refiner";

/** Has the seats with a refiner speak through it. No gate stands between, and with no candidate the base is heard. */
export function throughRefiners(
  playerOf: (seat: Seat) => { model: string; refiner?: Refiner },
  asker: Asker,
  maxTokens: number,
): NonNullable<Agent["deliver"]> {
  return async (match, seat, move): Promise<Move> => {
    const { model, refiner } = playerOf(seat);
    if (!refiner || move.type !== "speech") return move;
    const refine = refinerOfTurn(asker, refiner, { model, maxTokens });
    const refinements = await together(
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
