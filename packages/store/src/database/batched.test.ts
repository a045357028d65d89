import { expect, it } from "vitest";
import { batched } from "./batched";

const query = () => Promise.resolve([]);
const failure = (code) => Object.assign(new Error(code), { code });
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

it("serves the requests of one moment together, and gives each its own output", async () => {
  const sizes = [];
  const double = batched(async (_, inputs) => {
    sizes.push(inputs.length);
    return inputs.map((n) => 2 * n);
  });
  expect(await Promise.all(upTo(1250).map((n) => double(query, n)))).toEqual(upTo(1250).map((n) => 2 * n));
  expect(sizes).toEqual([600, 600, 50]);
  expect(await double(query, 4)).toBe(8);
});

it("never mixes the requests of two databases", async () => {
  const other = () => Promise.resolve([]);
  const where = batched(async (given, inputs) => inputs.map(() => given));
  expect(await Promise.all([where(query, 1), where(other, 2)])).toEqual([query, other]);
});

it("fails only the input that the database refuses, and stores each of the others once", async () => {
  const stored = [];
  const store = batched(async (_, inputs) => {
    if (inputs.includes(5)) throw failure("23505");
    stored.push(...inputs);
    return inputs;
  });
  const results = await Promise.allSettled(upTo(9).map((n) => store(query, n)));
  expect(results.flatMap(({ status }, n) => (status === "rejected" ? n : []))).toEqual([5]);
  expect(stored).toEqual([0, 1, 2, 3, 4, 6, 7, 8]);
});

it("waits out an outage once for everyone in line, and serves again after it", async () => {
  let tries = 0;
  const store = batched(async (_, inputs) => {
    if (++tries === 1) throw failure("paused");
    return inputs;
  });
  const results = await Promise.allSettled(upTo(1250).map((n) => store(query, n)));
  expect([tries, results.filter(({ status }) => status === "rejected").length]).toEqual([1, 1250]);
  expect(await store(query, 7)).toBe(7);
});
