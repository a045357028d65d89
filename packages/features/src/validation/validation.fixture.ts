import type { Transcript } from "@ceteris/engine";
import { checkStudy, gameNamed, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { planValidation, type ValidationWork } from "./plan";
import { validationSchema } from "./settings";
import { performWork } from "./work";

export const judgement = (label: string, unanimous = true) => ({ label, unanimous, passes: [] }) as never;

/** A game as an import has it: speech, and no predicates, ratings or steps. */
export function talk(...lines: [seat: string, text: string, audience?: string[]][]): Transcript {
  const events = lines.map(([seat, text, audience = "all"], position) => {
    return { type: "said", id: `s${position + 1}`, seat, text, audience, position, round: 1, phase: "day" };
  });
  const seats = [...new Set(lines.map(([seat]) => seat))].map((seat) => ({ seat, role: `role ${seat}`, camp: "town" }));
  return { seats, steps: [], probes: [], result: null, events } as Transcript;
}

export function imported(...transcripts: Transcript[]) {
  const games = transcripts.map((transcript, index) => ({ number: index + 1, transcript }));
  return { name: "logs", study: null, actOf: undefined, games, finished: games.length, delivered: [] };
}

export async function played(input: object) {
  const study = checkStudy({ name: "pilot", paraphrase: false, ...input });
  const transcripts = [];
  for (let number = 1; number <= study.games; number++)
    transcripts.push((await simulateGame(study, number, simulatedAskers(1, 0))).baseline);
  return { ...imported(...transcripts), study, actOf: gameNamed(study.game).actOf };
}

export const planned = (material, settings: object) => planValidation(material, validationSchema.parse(settings));

/** Does a plan's work on simulated models, and keeps each question with its branch. */
export async function carriedOut({ spec, tasks }: ValidationWork, games = [] as { transcript: Transcript }[]) {
  const asked = [];
  const askers = simulatedAskers(spec.seed, 0, (question, _, branch) => asked.push({ question, branch }));
  const done = [];
  for (const { name, input } of tasks) {
    const output = await performWork(spec, input, askers(name), async (number) => games[number - 1].transcript);
    done.push({ input, output });
  }
  return { done, asked };
}
