import fc from "fast-check";

export const plan = { control: "control", contrasts: [] };

export function row(game, unit, arm, replicate, outcomes, details = {}) {
  return { game, unit, arm, replicate, outcomes, ...details };
}

const value = fc.option(fc.double({ min: -2000, max: 2000, noNaN: true }).map((x) => x + 0));
const shape = fc.record({
  game: fc.integer({ min: 1, max: 16 }).map((game) => `g${game}`),
  unit: fc.constantFrom("d1-P1", "d2-P1"),
  arm: fc.constantFrom("control", "=low", 'say "a; b", then\nc'),
  replicate: fc.constantFrom(0, 1, 2),
  outcomes: fc.record({ trust: value, votes: fc.constantFrom(0, 1 / 3, -0.1, 1.125) }, { noNullPrototype: true }),
});

/** Studies with gaps, uneven replicates and awkward names. */
export const anyRows = fc.uniqueArray(shape, {
  minLength: 100,
  maxLength: 200,
  selector: ({ game, unit, arm, replicate }) => JSON.stringify([game, unit, arm, replicate]),
});
