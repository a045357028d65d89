import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { InputError } from "@ceteris/input";
import { ROOT } from "@ceteris/runner";
import { runInstaller, works } from "./programs";

const PACKAGE = join(ROOT, "apps", "trainer");
const NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";

export function pythonIn(folder: string): string {
  const places = ["bin/python", "python.exe", "Scripts/python.exe"].map((path) => join(folder, "python", path));
  return places.find((path) => existsSync(path)) ?? (places[0] as string);
}

/** Makes an environment in the folder: from conda-forge where that is at hand, else with the package's extra from PyPI. */
export async function installPython(
  folder: string,
  extra: string,
  condaPackages: string[],
  signal?: AbortSignal,
): Promise<"conda" | "pip"> {
  const prefix = join(folder, "python");
  const conda = ["micromamba", "mamba", "conda"].find((program) => works(program, "--version"));
  if (conda) {
    const channel = ["--override-channels", "--channel", "conda-forge"];
    const create = ["create", "--yes", "--quiet", "--prefix", prefix, ...channel];
    await runInstaller(conda, [...create, "python=3.12", ...condaPackages], { signal });
    return "conda";
  }
  const python = ["python3", "python", "py"].find((program) => works(program, "-c", NEW_ENOUGH));
  if (!python) throw new InputError("It needs Python 3.11 or later, or micromamba, mamba or conda, on the PATH.");
  await runInstaller(python, ["-m", "venv", prefix], { signal });
  await runInstaller(pythonIn(folder), ["-m", "pip", "install", "--quiet", `${PACKAGE}[${extra}]`], { signal });
  return "pip";
}

/** Sends each request to a command of the Python package as a line of JSON, and reads a line for each. */
export async function askPython<Reply>(folder: string, args: string[], requests: readonly object[]): Promise<Reply[]> {
  // The code comes from this installation and not from the environment, so an upgrade needs no new set-up.
  const env = { ...process.env, PYTHONPATH: join(PACKAGE, "src"), PYTHONUTF8: "1" };
  const child = spawn(pythonIn(folder), ["-B", "-P", "-s", "-m", "ceteris_trainer", ...args], { env });
  // If it ends before it has read them all, its status and last words say why.
  child.stdin.on("error", () => {}).end(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  const [[status, signal], output, errors] = await Promise.all([
    once(child, "close"),
    text(child.stdout),
    text(child.stderr),
  ]);
  if (status !== 0) throw new Error(signal ? `Python was ended by ${signal}.` : errors.trim().split("\n").at(-1));
  const lines = output.split("\n").filter((line) => line.trim() !== "");
  if (lines.length !== requests.length) throw new Error(`Python gave ${lines.length} replies for ${requests.length}.`);
  return lines.map((line) => JSON.parse(line));
}
