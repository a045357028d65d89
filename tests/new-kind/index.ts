// A whole feature, as docs/architecture.md describes one: a run that asks a model whether each of some claims is true.
import { formQuestion } from "@ceteris/agents";
import { choice, record, sampleAnswer } from "@ceteris/engine";
import {
  type AddCommand,
  type Feature,
  idPath,
  launchTasks,
  ofTasks,
  type PerformTask,
  type RunKind,
  route,
} from "@ceteris/runner";
import { type Database, loadTasks, type RunSpec } from "@ceteris/store";
import { carryOut, number } from "@ceteris/terminal";
import { z } from "zod";

interface PollSpec extends RunSpec {
  models: { judge: string };
}

const FORM = record({ verdict: choice("verdict", ["true", "false"]) });

const judgeClaim: PerformTask<PollSpec> = async (_, { spec }, { input }, asker) => {
  const answer = await asker.ask(
    formQuestion<{ verdict: string }>(FORM, {
      place: { step: 0, seat: "", path: "verdict" },
      model: spec.models.judge,
      messages: [{ role: "user", parts: [`Is this claim true? ${JSON.stringify(input)}`] }],
      temperature: 0,
      maxTokens: 64,
      kind: "verdict",
      simulate: (random) => sampleAnswer(FORM, random),
    }),
  );
  return answer.valid ? answer.value.verdict : null;
};

const POLL: RunKind<PollSpec> = { name: "poll", noun: "poll", ...ofTasks(judgeClaim) };

async function verdictsOf(database: Database, id: string): Promise<(string | null)[]> {
  return (await loadTasks<string, string>(database, id)).map(({ output }) => output);
}

function addPoll(command: AddCommand): void {
  command("poll <name> <model> <claims...>", "ask a model whether each claim is true")
    .option("--budget <usd>", "the most to spend", number)
    .action((name: string, judge: string, claims: string[], options: { budget?: number; json?: boolean }) => {
      const prices = { [judge]: { input: 1, output: 1 } };
      const spec = { models: { judge }, seed: 1, concurrency: 1, prices, budgetUsd: options.budget ?? null };
      const tasks = claims.map((input, index) => ({ name: `claim ${index + 1}`, input }));
      return carryOut(options, async (services) => ({
        launch: () => launchTasks(services, { kind: POLL.name, name: `poll:${name}`, spec }, tasks),
        result: ({ id }) => verdictsOf(services.database, id),
        describe: String,
      }));
    });
}

export const feature = {
  kinds: [POLL],
  commands: { run: [addPoll] },
  routes: {
    "GET /api/polls/{id}": route({
      summary: "A poll's verdicts.",
      path: idPath,
      reply: z.array(z.string().nullable()),
      handle: ({ database }, { path }) => verdictsOf(database, path.id),
    }),
  },
} satisfies Feature;
