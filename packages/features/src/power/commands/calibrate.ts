import { setMaxListeners } from "node:events";
import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, parseInput } from "@ceteris/input";
import { type AddCommand, turns } from "@ceteris/runner";
import { names, number, type OutputOptions, print } from "@ceteris/terminal";
import { z } from "zod";
import { SHAPES } from "../calibration/answers";
import { calibrationFrom, trialTasksOf } from "../calibration/calibrate";
import { chartFileOf } from "../calibration/chart-file";
import { type CalibrationInput, calibrationSchema, checkCalibration } from "../calibration/request";
import type { Trial, TrialTask } from "../calibration/trial";
import { simulatedStudy, USUAL_THREADS } from "../threads";
import { describeCalibration } from "./describe";

interface CalibrateOptions extends OutputOptions, CalibrationInput {
  threads?: number;
  charts?: string;
}

const threadsSchema = z.object({ threads: z.int().min(1).max(256) });

function numbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...names(text).map(number)];
}

/** Before the run, which may take an hour. */
function checkChartFile(file: string): void {
  if (!/\.svg$/i.test(file))
    throw new InputError(`${file}: the charts are one SVG file, so its name must end in .svg.`);
  try {
    const known = statSync(file, { throwIfNoEntry: false });
    if (known && !known.isFile()) throw new Error("it is not a file");
    accessSync(known ? file : dirname(file), constants.W_OK);
  } catch (error) {
    throw new InputError(`${file} can't be written: ${(error as Error).message}.`);
  }
}

/** The command needs no database, so it keeps in memory the studies that a server would store as tasks. */
function playAll(tasks: readonly TrialTask[], threads: number): Promise<Trial[][]> {
  const [{ stderr }, inTurn, over] = [process, turns(threads), new AbortController()];
  setMaxListeners(threads, over.signal);
  let done = 0;
  async function play(task: TrialTask): Promise<Trial[]> {
    const trials = await inTurn(() => simulatedStudy.inThread([task], over.signal));
    const line = `${++done}/${tasks.length} simulated studies`;
    if (stderr.isTTY) stderr.write(`\r\x1b[K${done < tasks.length ? line : ""}`);
    else if (done % Math.ceil(tasks.length / 10) === 0) stderr.write(`${line}\n`);
    return trials;
  }
  return Promise.all(tasks.map(play)).finally(() => over.abort());
}

async function runCalibration({ json, threads = USUAL_THREADS, charts, ...input }: CalibrateOptions): Promise<void> {
  const request = checkCalibration(input);
  parseInput(threadsSchema, { threads });
  if (charts !== undefined) checkChartFile(charts);
  const calibration = calibrationFrom(request, await playAll(trialTasksOf(request), threads));
  print({ json }, calibration, describeCalibration);
  if (charts !== undefined) writeFileSync(charts, chartFileOf(calibration));
}

export function addCalibration(command: AddCommand): void {
  const usual = calibrationSchema.parse({});
  command("calibrate", "measure false alarms, coverage and power on simulated players; needs no database")
    .option(
      "--studies <n>",
      `simulated studies for each bias and kind of replay (default: ${usual.studies}; for a scene 100)`,
      number,
    )
    .option("--games <n,n>", `sizes of study (default: ${usual.games}; for a scene 40,100,300 items)`, numbers)
    .option(
      "--bias <b,b>",
      `planted biases; 0 is sim/fair and 1 is sim/biased (default: ${usual.bias}); for a scene true effects (default: 0,0.05)`,
      numbers,
    )
    .option("--replay <kinds>", "full, probe or full,probe (default: all that the game has)", names)
    .option("--arm <name>", `the arm to test (default: ${usual.arm})`)
    .option("--game <name>", `the game to play, or "scene", whose answers are generated (default: ${usual.game})`)
    .option("--answers <kinds>", `for a scene: any of ${Object.keys(SHAPES).join(", ")} (default: all)`, names)
    .option("--seed <n>", `another seed gives other games (default: ${usual.seed})`, number)
    .option("--threads <n>", "changes only the time taken (default: all cores but one, up to 8)", number)
    .option("--charts <file.svg>", "also write the charts to this file")
    .action(runCalibration);
}
