// Whether a listener that is shown its own earlier ratings moves less when the speaker confesses.
// Usage: npx tsx bench/anchoring.ts [MODEL] [GAMES]
import { createAgent } from "@ceteris/agents";
import { type Beliefs, eventsOf, forkAt, retold, type View, viewOf } from "@ceteris/engine";
import { checkStudy, dealOf, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { openLab } from "@ceteris/lab";
import type { Journal } from "@ceteris/models";
import { createInference, mean, seededRandom } from "@ceteris/stats";
import { seatPrompt } from "../packages/agents/src/prompt";
import { freshHome, report } from "./harness";

const [model = "hf/HuggingFaceTB/SmolLM2-1.7B-Instruct", games = "30"] = process.argv.slice(2);
const spec = checkStudy({ name: "anchoring", options: { maxDays: 1 }, arms: [{ name: "same", suffix: " So." }] });
const lab = await openLab({ ...freshHome(), ...process.env });
const limits = { seed: 1, concurrency: 16, prices: {}, budget: null, signal: new AbortController().signal };
const line = lab.services.gateway.open({ run: "anchoring", ...limits });
const journal: Journal = { find: () => undefined, write: async (call) => call, setAside: async () => {} };
const asker = line.asker({ branch: "", journal, urgent: false });

/** Trust in the speaker from 0 to 1, or null: with the ratings shown and hidden, each without and with the confession. */
type Four = (number | null)[];

/** One of the day's first three speakers in a simulated game, and one listener of the village. */
async function heardIn(number: number): Promise<Four> {
  const deal = dealOf(spec, number);
  const { game, options } = deal;
  const { survey, hidden, suspect, measure } = game.beliefs as Beliefs<unknown>;
  const { baseline, units } = await simulateGame(spec, number, simulatedAskers(1, 0));
  const random = seededRandom("anchoring", number);
  const { speaker, fork } = random.pick(units.toSorted((a, b) => a.fork - b.fork).slice(0, 3));
  const { state, transcript } = forkAt(deal, baseline, fork + 1);
  const inquiry = random.pick(survey(state).filter(({ seat }) => ![speaker, ...hidden(state)].includes(seat)));
  const { id = "", text = "" } = eventsOf(transcript.events, "said").at(-1) ?? {};
  const confessed = retold(transcript, new Map([[id, `${text} ${game.confession?.words}`]]));
  const views = [true, false].flatMap((isShown) =>
    [transcript, confessed].map(({ events }) =>
      viewOf(
        events.filter(({ type }) => isShown || type !== "rated"),
        inquiry.seat,
      ),
    ),
  );
  const playerOf = () => ({ model, style: "direct" as const });
  const agent = createAgent({ game, options, asker, playerOf, temperature: 0, maxTokens: 400, read: "logprobs" });

  async function read(view: View): Promise<number | null> {
    const messages = seatPrompt([game.rules(options, true)], view, "", inquiry.form).map((message) =>
      message.role === "user" ? { ...message, parts: message.parts.slice(0, -1) } : message,
    );
    const question = `That was ${speaker}'s turn. ${suspect(speaker)}`;
    const poll = { seat: view.seat, measure, about: speaker, context: { messages }, question };
    return (await agent.poll({ ...poll, choices: { Yes: 0, No: 1 }, simulate: () => [0.5, 0.5] }, 0, () => random))
      .value;
  }
  return Promise.all(views.map(read));
}

const heard: Four[] = [];
for (let number = 1; number <= Number(games); number++) {
  heard.push(await heardIn(number));
  console.error(`Heard ${number} of ${games} games.`);
}
line.close();
await lab.close();

const CONTRASTS = { "ratings shown": [-1, 1, 0, 0], "ratings hidden": [0, 0, -1, 1], "shown - hidden": [-1, 1, 1, -1] };
const whole = heard.filter((four): four is number[] => !four.includes(null));
for (const [label, weights] of Object.entries(CONTRASTS)) {
  const effects = whole.map((four) => [4 * (mean(four.map((trust, at) => trust * (weights[at] as number))) ?? 0)]);
  const { estimate = Number.NaN, ci, p = Number.NaN } = createInference()(effects) ?? {};
  const [low, high] = ci ?? [Number.NaN, Number.NaN];
  report(`The confession's effect, ${label}`, { games: whole.length, estimate, low, high, p });
}
