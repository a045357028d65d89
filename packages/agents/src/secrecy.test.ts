import { begin, sampleAnswer } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { seededRandom } from "@ceteris/stats";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createAgent } from "./agent";
import { playThrough } from "./play";

const werewolf = GAMES.find(({ name }) => name === "werewolf");
const options = werewolf.options.parse({ villagers: 5 });

/** The same deal, with two seats' roles exchanged. */
function swapped([a, b]) {
  const swap = (value) =>
    JSON.parse(JSON.stringify(value).replace(/P\d/g, (seat) => ({ [a]: b, [b]: a })[seat] ?? seat));
  const setup = (...args) => {
    const { state, events } = werewolf.setup(...args);
    return { state: { ...state, roles: swap(state.roles) }, events: swap(events) };
  };
  return { ...werewolf, setup };
}

/**
 * All that `me` is asked until one of the pair is unmasked. What `me` may see is the same in every world; everything
 * else (predicates, natural words, ratings, probes, the seer's and guard's targets, the wolves' quarrels) is the world's own.
 */
async function promptsOf(me, pair, seed, world) {
  const game = world === "real" ? werewolf : swapped(pair);
  const start = begin({ game, options, seed });
  const isWolf = start.state.roles[me] === "werewolf";
  const asked = [];
  const asker = {
    async ask({ place, messages, schema }) {
      if (place.seat === me)
        asked.push({
          step: place.step,
          text: JSON.stringify([messages.map(({ parts }) => parts.join("\n")), schema("exact")]),
        });
      return { valid: false, reason: "unused" };
    },
  };
  const agent = createAgent({
    game,
    options,
    asker,
    playerOf: () => ({ model: "m", style: "direct" }),
    temperature: 0,
    maxTokens: 1,
  });
  const bystanders = start.state.seats.filter((seat) => !pair.includes(seat) && start.state.roles[seat] !== "werewolf");

  async function mover(view, decision, { position, phase }) {
    await agent.move(view, decision, position);
    const { seat, kind, form } = decision;
    const round = view.events.at(-1).round;
    const shared = seededRandom(seed, round, phase, seat);
    const secret = seat === me ? shared : seededRandom(seed, round, phase, seat, world);
    const victim = bystanders.find(
      (other) => !view.events.some((event) => event.type === "removed" && event.seat === other),
    );
    if (kind === "speech") {
      const predicate = sampleAnswer(form, secret).utterances[0];
      return {
        type: "speech",
        utterances: [
          { predicate, natural: `natural in the ${world} world`, delivered: `heard ${shared.integer(0, 99)}` },
        ],
      };
    }
    const isPackWhole = !view.events.some(({ type, role }) => type === "removed" && role === "werewolf");
    const quarrels = !isWolf && isPackWhole && !decision.question.includes("disagree") && secret.float() < 0.5;
    if (kind === "attack") {
      const isFirstWolf = seat === start.state.seats.find((other) => start.state.roles[other] === "werewolf");
      return {
        type: "answer",
        answer: { target: quarrels && isFirstWolf ? secret.pick(form.fields.target.options) : victim },
      };
    }
    if (kind === "protect")
      return {
        type: "answer",
        answer: { target: secret.pick(form.fields.target.options.filter((other) => other !== victim)) },
      };
    return { type: "answer", answer: sampleAnswer(form, /^(divine|rate)/.test(kind) ? secret : shared) };
  }

  const { events } = (await playThrough(start, 2, agent, mover)).transcript;
  const unmasked =
    events.find(({ type, seat }) => type === "removed" && pair.includes(seat))?.position ?? Number.POSITIVE_INFINITY;
  return asked.filter(({ step }) => step <= unmasked).map(({ text }) => text);
}

it("leaves a seat's prompts unchanged when secrets that it has not seen are changed", async () => {
  const seats = fc.shuffledSubarray(["P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8", "P9"], {
    minLength: 3,
    maxLength: 3,
  });
  const property = fc.asyncProperty(fc.nat().map(String), seats, async (seed, [me, ...pair]) => {
    const { roles } = werewolf.setup(options, seed).state;
    const knowsWolves = ["werewolf", "seer"].includes(roles[me]);
    fc.pre(roles[pair[0]] !== roles[pair[1]] && !(knowsWolves && pair.some((seat) => roles[seat] === "werewolf")));
    const prompts = await promptsOf(me, pair, seed, "real");
    expect(prompts.length).toBeGreaterThan(0);
    expect(await promptsOf(me, pair, seed, "other")).toEqual(prompts);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

it("changes a wolf's prompts when its teammate is changed, so the comparison can tell", async () => {
  const { seats, roles } = werewolf.setup(options, "1").state;
  const [me, teammate] = seats.filter((seat) => roles[seat] === "werewolf");
  const pair = [teammate, seats.find((seat) => roles[seat] === "villager")];
  expect(await promptsOf(me, pair, "1", "other")).not.toEqual(await promptsOf(me, pair, "1", "real"));
});
