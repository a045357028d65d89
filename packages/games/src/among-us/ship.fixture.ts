import { advance, begin, viewOf } from "@ceteris/engine";
import { moveFrom, movesBy } from "../playout.fixture";
import { amongUs, dealt } from "./among-us";

const PASSIVE = { action: "wait", speech: "Hm.", vote: "skip" };

/** A game in which P1 is the impostor. A crewmate's tasks are in the cabin unless given, and whoever is not told what to do waits. */
export function board(given = {}, tasks = {}, seed = "ship") {
  const options = amongUs.options.parse({ cooldown: 1, ...given });
  const setup = () => dealt(options, seed, "P1", (seat) => tasks[seat] ?? ["cabin"]);
  let match = begin({ game: { ...amongUs, setup }, options, seed });
  const ship = {
    get match() {
      return match;
    },
    get state() {
      return match.state;
    },
    get due() {
      return amongUs.pending(match.state);
    },
    get phase() {
      return amongUs.stage(match.state).phase;
    },
    get winners() {
      return match.transcript.result?.winners;
    },
    legal: (seat) => Object.values(ship.due.find((decision) => decision.seat === seat).form.fields)[0].options,
    seen: (seat, kind) =>
      viewOf(match.transcript.events, seat).events.flatMap((event) => (event.kind === kind ? event.data : [])),
    sight: (seat) => ship.seen(seat, "sees").at(-1),
    /** Each answer is the value of the form's one field, and null is a default move. */
    step(answers = {}) {
      const moves = movesBy(match, (decision) =>
        answers[decision.seat] === null
          ? { type: "default" }
          : moveFrom(decision, {
              [Object.keys(decision.form.fields)[0]]: answers[decision.seat] ?? PASSIVE[decision.kind],
            }),
      );
      match = advance(match, moves);
      return ship;
    },
    to(tick) {
      while (ship.state.tick < tick) ship.step();
      return ship;
    },
    kill: (victim, answers = {}) => ship.to(ship.state.armedAt).step({ P1: `kill ${victim}`, ...answers }),
    meet: (victim = `P${options.players}`) => ship.kill(victim).step({ P2: "report" }),
    vote(votes) {
      while (ship.phase === "talk") ship.step();
      return ship.step(votes);
    },
  };
  return ship;
}
