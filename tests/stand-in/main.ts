// npx tsx tests/stand-in/main.ts --latencyMs 400 --fixed 1 --refuseFormats json_schema,json_object
// Prints its base URL, and serves /stats. Every option in options.ts is a flag that takes a value.
import { parseArgs } from "node:util";
import { DEFAULT_OPTIONS, type StandInOptions } from "./options";
import { startStandIn } from "./server";

function optionFrom(name: string, text: string): unknown {
  const example = DEFAULT_OPTIONS[name as keyof StandInOptions];
  if (Array.isArray(example)) return text.split(",");
  if (typeof example === "string") return text;
  if (typeof example === "boolean") {
    if (/^(1|true|0|false)$/.test(text)) return text === "1" || text === "true";
    throw new Error(`--${name} takes 1 or 0.`);
  }
  if (Number(text) >= 0) return Number(text);
  throw new Error(`--${name} takes a number that is not negative.`);
}

try {
  const flags = Object.fromEntries(Object.keys(DEFAULT_OPTIONS).map((name) => [name, { type: "string" as const }]));
  const given = Object.entries(parseArgs({ options: flags }).values);
  const standIn = await startStandIn(
    Object.fromEntries(given.map(([name, text]) => [name, optionFrom(name, `${text}`)])),
  );
  console.log(standIn.url);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
