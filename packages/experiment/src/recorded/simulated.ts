// How `sim/*` listens to a log. It understands nothing: it has a hunch about each player, which the planted bias moves
// for plain words, and it hears a confession.
import { eventsOf, type Json, type SimulatedPlayer } from "@ceteris/engine";
import { CERTAIN, chanceOf, NOISE, styleSuspicion, trustScores } from "@ceteris/games";
import { seededRandom } from "@ceteris/stats";
import type { Kind } from "./kinds";

/** In log-odds of suspicion. Most players are honest. */
const USUAL_SUSPICION = -0.5;
const HUNCH = 0.5;

export function simulatedListener<Options>({ measure, confession }: Kind): SimulatedPlayer<Options> {
  return {
    answer(options, { seat: listener, events }, { form }, random, bias): Json {
      // Apart from probes, only a refiner asks anything: how the next speaker would go on.
      if (form.type !== "each") return { message: "Go on." };
      const confessions = eventsOf(events, "said").filter(({ text }) => text.includes(confession));
      const scores = form.keys.map((seat) => {
        const hunch = USUAL_SUSPICION + HUNCH * seededRandom(JSON.stringify(options), listener, seat).normal();
        const confessed = confessions.some((said) => said.seat === seat) ? CERTAIN : 0;
        const suspicion = hunch + confessed + styleSuspicion(events, seat, bias) + NOISE * random.normal();
        return [seat, trustScores(measure, 1 - chanceOf(suspicion), random)];
      });
      return Object.fromEntries(scores);
    },
  };
}
