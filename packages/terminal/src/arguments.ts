import { InvalidArgumentError } from "commander";

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

export function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
  return Number(text);
}

export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

export function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const [a, b, ...more] = names(text);
  if (!a || !b || more.length > 0) throw new InvalidArgumentError("Name two arms, as A,B.");
  return [...earlier, [a, b]];
}

export function price(text: string): { input: number; output: number } {
  const [input, output, ...more] = names(text).map(number);
  if (input === undefined || output === undefined || more.length > 0)
    throw new InvalidArgumentError("Give two prices, as IN,OUT.");
  return { input, output };
}
