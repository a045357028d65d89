import { begin } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { seededRandom } from "@ceteris/stats";
import { expect, it } from "vitest";
import { createAgent } from "./agent";
import { playThrough } from "./play";

/** Plays a game in which P1 has the style. Each note and each final wording is a text of its own. */
async function play(name, style, refuses = () => false) {
  const game = GAMES.find((each) => each.name === name);
  const options = game.options.parse({});
  const asked = [];
  const asker = {
    async ask(question) {
      const { place, messages } = question;
      asked.push({ ...place, prompt: messages.flatMap(({ parts }) => parts).join("\n") });
      if (refuses(place)) return question.check(null);
      if (place.path.startsWith("note/")) return question.check({ note: `SECRET ${place.step} ${place.path}` });
      const answer = question.simulate(seededRandom(JSON.stringify(place)), { bias: 0 });
      return question.check(place.path === "final words" ? { ...answer, u1: "On reflection, no." } : answer);
    },
  };
  const playerOf = (seat) => ({ model: "m", style: seat === "P1" ? style : "direct" });
  const agent = createAgent({ game, options, asker, playerOf, temperature: 0, maxTokens: 99 });
  const { transcript } = await playThrough(begin({ game, options, seed: "1" }), 1, agent);
  const step = transcript.steps.findIndex(({ moves }) => moves.P1?.type === "speech");
  return {
    asked,
    transcript,
    move: transcript.steps[step].moves.P1,
    turn: asked.filter((call) => call.step === step && !call.path.startsWith("probe")),
  };
}

it.each([
  ["werewolf", "direct", ["predicates", "words"]],
  ["werewolf", "react", ["note/reasoning", "predicates", "words"]],
  ["werewolf", "recon", ["note/stances", "note/reasoning", "predicates", "words", "note/reception", "final words"]],
  ["werewolf", "lasi", ["note/analysis", "note/plan", "predicates", "words"]],
  ["onuw", "direct", ["speech"]],
  ["onuw", "recon", ["note/stances", "note/reasoning", "speech", "note/reception", "final words"]],
  ["onuw", "lasi", ["note/analysis", "note/plan", "speech", "final words"]],
])("in %s, %s makes a turn of speech in the calls %j", async (game, style, paths) => {
  const { asked, transcript, turn, move } = await play(game, style);
  expect(turn.map(({ path }) => path)).toEqual(paths);
  const notes = turn.filter(({ path }) => path.startsWith("note/")).map(({ step, path }) => `SECRET ${step} ${path}`);
  expect(Object.values(move.reasoning ?? {})).toEqual(expect.arrayContaining(notes));
  expect(notes.filter((note) => !turn.at(-1).prompt.includes(note))).toEqual([]);
  expect(move.utterances[0].delivered === "On reflection, no.").toBe(paths.includes("final words"));

  // A note serves its own move, and reaches no other seat, no event and no later prompt.
  expect(JSON.stringify(transcript.events)).not.toContain("SECRET");
  for (const { seat, step, prompt } of asked) {
    const seen = [...prompt.matchAll(/SECRET (\d+)/g)].map(([, from]) => `${seat} ${from}`);
    expect(seen.filter((each) => each !== `P1 ${step}`)).toEqual([]);
  }
});

it("moves without a note, and lets a draft stand, when no valid one comes", async () => {
  const { move } = await play("onuw", "recon", ({ path }) => path.startsWith("note/") || path === "final words");
  expect(move.reasoning).toEqual({ draft: `u1: ${move.utterances[0].natural}` });
});
