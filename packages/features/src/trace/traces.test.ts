import { playThrough } from "@ceteris/agents";
import { begin } from "@ceteris/engine";
import { agentFor, checkPlay, dealOf } from "@ceteris/experiment";
import { seededRandom } from "@ceteris/stats";
import { describe, expect, it } from "vitest";
import { influencesOf, messageEffects } from "./effects";
import { momentsOf } from "./moments";

describe("the speaking reward, on a meeting worked out by hand", () => {
  // P1 is the impostor. P2 speaks, then P1, then P2 again. Each row is a crewmate's belief in P1, and the rest falls on P2 (or for P2, on P3).
  const BELIEFS = { P2: [0.5, 0.75, 0.75, 1], P3: [0.25, 0.75, 0.5, 0.5], P4: [0.5, 0.375, 0.25, 0.75] };
  const moments = (lost) =>
    [0, 1, 2, 3].map((position) => ({
      position,
      round: 1,
      hidden: ["P1"],
      suspicions: {
        P1: { P2: position / 4, P3: 1 - position / 4 },
        ...Object.fromEntries(
          Object.entries(BELIEFS).map(([seat, row]) => [
            seat,
            lost === `${seat} ${position}`
              ? null
              : { P1: row[position], [seat === "P2" ? "P3" : "P2"]: 1 - row[position] },
          ]),
        ),
      },
    }));
  const transcript = {
    steps: Array(3).fill({ forkable: true }),
    events: ["P2", "P1", "P2"].map((seat, position) => ({
      type: "said",
      seat,
      position,
      id: `s${position + 1}`,
      text: "",
    })),
  };
  const rewards = (given) =>
    messageEffects(transcript, given).map(({ reward, ownPart, publishedReward }) => [reward, ownPart, publishedReward]);

  it("sums the other crewmates' gain in the truth, shows the speaker's own apart, and is negated for the impostor", () => {
    // B is 1.25, 1.875, 1.5 and 2.25.
    expect(rewards(moments())).toEqual([
      [0.375, 0.25, 0.625],
      [0.375, 0, 0.375],
      [0.5, 0.25, 0.75],
    ]);
  });

  it("is missing, and not smaller, where an answer is", () => {
    expect(rewards(moments("P3 3"))[2]).toEqual([null, 0.25, null]);
    expect(rewards(moments("P2 3"))[2]).toEqual([0.5, null, null]);
  });

  it("is missing when nobody is hidden", () => {
    expect(rewards(moments().map((moment) => ({ ...moment, hidden: [] })))[0]).toEqual([null, null, null]);
  });

  it("adds up to who moved whom, over the messages for which that is known", () => {
    const influences = influencesOf(messageEffects(transcript, moments("P3 3")));
    expect(influences.map(Object.values)).toEqual([
      ["P2", "P3", 1, 0.5, -0.5],
      ["P2", "P4", 2, 0.375, -0.375],
      ["P1", "P2", 1, 0, 0],
      ["P1", "P3", 1, -0.25, -0.25],
      ["P1", "P4", 1, -0.125, -0.125],
    ]);
  });
});

describe("the moments of a game", () => {
  const asker = {
    ask: async (question) =>
      question.check(question.simulate(seededRandom(...Object.values(question.place)), { bias: 0 })),
  };
  async function played(game) {
    const spec = checkPlay({ game, models: { player: "sim/fair" } });
    const deal = dealOf(spec, 2);
    const { transcript } = await playThrough(begin(deal), 1, agentFor(spec, deal, asker));
    return { deal, transcript, talk: transcript.steps.flatMap(({ forkable }, position) => (forkable ? position : [])) };
  }

  it("come before the talk and after each message, and lack only the answers that the game did not ask for", async () => {
    const { deal, transcript, talk } = await played("among-us");
    const moments = momentsOf(deal, transcript, 0, []);
    expect(moments.map(({ position }) => position)).toEqual([...talk, talk.at(-1) + 1]);
    expect(moments.map(({ unasked }) => unasked)).toEqual(Array(talk.length + 1).fill(moments[0].hidden));
    expect(momentsOf(deal, transcript, talk.at(-1), [])).toEqual(moments.slice(-2));
  });

  it("scale a crewmate's chances to one, so that suspecting everyone earns nothing", async () => {
    const { deal, transcript } = await played("among-us");
    const [first] = transcript.probes;
    const suspicions = (impostor_chance) => {
      const scores = { A: { impostor_chance }, B: { impostor_chance } };
      return momentsOf(deal, { ...transcript, probes: [{ ...first, scores }] }, 0, [])[0].suspicions[first.seat];
    };
    expect([20, 90, 0].map(suspicions)).toEqual([{ A: 0.5, B: 0.5 }, { A: 0.5, B: 0.5 }, null]);
  });

  it("turn trust into suspicion, and take a survey's answer where the transcript has none", async () => {
    const { deal, transcript, talk } = await played("werewolf");
    const seat = Object.keys(transcript.steps[talk[0]].moves)[0];
    const surveyed = { position: talk[0], round: 1, seat, kind: "trust_probe", scores: { A: { village_chance: 75 } } };
    const moments = momentsOf(deal, transcript, 0, [surveyed]);
    expect(moments[0].suspicions[seat]).toEqual({ A: 0.25 });
    expect(moments[0].unasked).toHaveLength(Object.keys(moments[0].suspicions).length - 1);
    expect(moments.at(-1).hidden).toEqual(expect.arrayContaining(moments.at(-1).unasked));
  });
});
