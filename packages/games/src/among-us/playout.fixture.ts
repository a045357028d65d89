import fc from "fast-check";

export const tables = fc.record({
  players: fc.integer({ min: 4, max: 6 }),
  layout: fc.constantFrom("2x2", "1x3", "2x1", "2x3", "3x2"),
  tasks: fc.integer({ min: 2, max: 6 }),
  cooldown: fc.integer({ min: 1, max: 6 }),
  maxTicks: fc.integer({ min: 1, max: 25 }),
  surveyEachMessage: fc.boolean(),
});
