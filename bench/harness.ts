import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { readStudyFile, type StudyInput } from "@ceteris/experiment";
import type { StudyResult } from "@ceteris/features/study";
import type { StandInStats } from "../tests/stand-in/server";

export type Settings = Record<string, string>;
type Child = ChildProcessByStdio<null, Readable, null>;

export interface Measured {
  result: StudyResult;
  /** Of the whole command, start-up included. */
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

const ROOT = join(import.meta.dirname, "..");
const CLI = join(ROOT, "dist", "cli.js");
export const SCRATCH = mkdtempSync(join(tmpdir(), "ceteris-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0]?.model}`);

export function freshHome(): Settings {
  return { CETERIS_HOME: mkdtempSync(join(SCRATCH, "home-")) };
}

export async function example(name: string): Promise<StudyInput> {
  return (await readStudyFile(join(ROOT, "examples", `${name}.yaml`))).study;
}

function node(args: string[], settings: Settings): Child {
  return spawn(process.execPath, args, {
    cwd: SCRATCH,
    env: { ...process.env, DATABASE_URL: "", REDIS_URL: "", ...settings },
    stdio: ["ignore", "pipe", "ignore"],
  });
}

async function outputOf(child: Child): Promise<string> {
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (status !== 0) throw new Error(`The command ended with status ${status}: ${output.slice(0, 500)}`);
  return output;
}

export async function runStudy(study: StudyInput, settings: Settings): Promise<Measured> {
  const usageFile = join(SCRATCH, "usage.json");
  const atExit = `import { writeFileSync } from "node:fs";
    process.on("exit", () => writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage())));`;
  writeFileSync(join(SCRATCH, "study.json"), JSON.stringify(study));
  const start = performance.now();
  const output = await outputOf(
    node(
      ["--import", `data:text/javascript,${encodeURIComponent(atExit)}`, CLI, "run", "study.json", "--json"],
      settings,
    ),
  );
  const seconds = (performance.now() - start) / 1000;
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(usageFile, "utf8"));
  return {
    result: JSON.parse(output),
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMegabytes: (usage.maxRSS * 1024) / 1e6,
  };
}

export function commandOutput(args: string[], settings: Settings): Promise<string> {
  return outputOf(node([CLI, ...args], settings));
}

export async function databaseBytes(settings: Settings): Promise<number> {
  const [{ bytes }] = JSON.parse(
    await commandOutput(["sql", "SELECT pg_database_size(current_database()) AS bytes", "--json"], settings),
  );
  return Number(bytes);
}

export interface Service {
  /** The first line that it printed. */
  greeting: string;
  stop(): Promise<unknown>;
}

async function startService(args: string[], settings: Settings): Promise<Service> {
  const child = node(args, settings);
  const closed = once(child, "close");
  const [greeting] = await Promise.race([
    once(child.stdout, "data"),
    closed.then(() => Promise.reject(new Error(`${args.join(" ")} did not start.`))),
  ]);
  return { greeting: String(greeting).trim(), stop: (): Promise<unknown> => Promise.all([child.kill(), closed]) };
}

export function startCommand(args: string[], settings: Settings): Promise<Service> {
  return startService([CLI, ...args], settings);
}

/** The stand-in provider, as a process of its own. STAND_IN names another script that takes the same flags. */
export async function startProvider(
  flags: Record<string, number | string>,
): Promise<Service & { stats(): Promise<StandInStats> }> {
  const script = process.env.STAND_IN
    ? [process.env.STAND_IN]
    : ["--import", import.meta.resolve("tsx"), join(ROOT, "tests", "stand-in", "main.ts")];
  const service = await startService(
    [...script, ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)])],
    {},
  );
  return {
    ...service,
    stats: async (): Promise<StandInStats> => (await fetch(new URL("/stats", service.greeting))).json(),
  };
}

export function report(label: string, figures: Record<string, number>): void {
  const rounded = Object.entries(figures).map(
    ([name, value]) => `${name} ${Number.isInteger(value) ? value : Number(value.toPrecision(value < 1000 ? 3 : 4))}`,
  );
  console.log(`${label}: ${rounded.join(", ")}`);
}
