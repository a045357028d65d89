import { advance, begin, sampleAnswer, viewOf } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import { moveFrom, movesBy } from "../playout.fixture";

/** A game to play by hand from `opening`, its state and first events. Whoever isn't told what to do gives the `passive` answer. */
export function handPlayed(game, opening, passive) {
  const { options, seed } = opening.state;
  let match = begin({ game: { ...game, setup: () => opening }, options, seed });

  const table = {
    get match() {
      return match;
    },
    get state() {
      return match.state;
    },
    get due() {
      return game.pending(match.state);
    },
    get phase() {
      return game.stage(match.state).phase;
    },
    get winners() {
      return match.transcript.result?.winners;
    },
    events: (type) => match.transcript.events.filter((event) => event.type === type),
    told: (kind) => table.events("told").flatMap((event) => (event.kind === kind ? event.data : [])),
    /** The texts of what only some seats were told, this one among them. */
    secretsOf: (seat) =>
      viewOf(match.transcript.events, seat).events.flatMap(({ audience, text }) => (audience === "all" ? [] : text)),
    optionsOf: (seat) => Object.values(table.due.find((decision) => decision.seat === seat).form.fields)[0].options,
    /** An answer may be just the value of the form's one field, and null is a default move. */
    step(answers = {}) {
      const moves = movesBy(match, (decision) => {
        const given = answers[decision.seat];
        if (given === null) return { type: "default" };
        const answer = typeof given === "string" ? { [Object.keys(decision.form.fields)[0]]: given } : given;
        return moveFrom(
          decision,
          answer ?? passive[decision.kind] ?? sampleAnswer(decision.form, seededRandom(decision.seat)),
        );
      });
      match = advance(match, moves);
      return table;
    },
    until(phase) {
      while (table.phase !== phase) table.step();
      return table;
    },
    speakers() {
      const order = [];
      for (table.until("talk"); table.phase === "talk"; table.step()) order.push(table.due[0].seat);
      return order;
    },
  };
  return table;
}

/** Each outcome of a round for `speaker`, with `baseline` as the parent of `table`. */
export function outcomesAt(table, speaker, baseline = table, round = 1) {
  const input = { replay: table.match.transcript, baseline: baseline.match.transcript, round, fork: 0, speaker };
  return Object.fromEntries(table.match.deal.game.outcomes.map(({ name, compute }) => [name, compute(input)]));
}
