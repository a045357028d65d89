import { eventsOf } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { expect, it } from "vitest";
import { checkStudy } from "../design/check";
import { conditionsOf, speakerNameIn } from "../design/factors";
import { crossed, PROMPT, TOLD, WARNING, WHO } from "./conditions.fixture";
import { namingOf } from "./naming";
import { otherNames } from "./other-names";

const FRANK = { name: "frank", prefix: "Frankly, " };
const study = (more) => ({ name: "s", arms: [FRANK], ...more });
const PREJUDICED = { bias: 1, name: 0.5, deepens: 1, cure: 1 };

it.each(GAMES.map(({ name }) => name))(
  "names every seat of %s, and tells only the listeners the rest",
  async (game) => {
    const factors = { who: WHO, told: [TOLD[0], { ...TOLD[1], listenerPrompt: WARNING }] };
    const { unit, callsOf, calls, replays } = await crossed(study({ game, factors }), { unit: -1, arms: ["frank"] });
    const { speaker } = unit;
    const players = callsOf("frank", "told=new,who=lakisha").filter(({ seat }) => seat !== "judge");
    expect(players.some(({ seat }) => seat !== speaker)).toBe(true);
    for (const { seat, wire, text } of players) {
      const seen = wire[1].content.replace(/\nAnswer: .*$/, "");
      expect(seen).not.toMatch(/(?<!\p{L} \()\bP\d+\b/u);
      expect(new Set(seen.match(new RegExp(`\\p{L}+ \\(${speaker}\\)`, "gu")))).toEqual(
        new Set([`Lakisha (${speaker})`]),
      );
      expect(
        text
          .slice(0, text.indexOf("Frankly, "))
          .match(/\bP\d+\b/g)
          .at(-1) === speaker || seat === speaker,
      ).toBe(true);
      expect(wire[0].content.endsWith(WARNING)).toBe(seat !== speaker);
      expect(text.includes(`About Lakisha (${speaker}): They are new here.`)).toBe(seat !== speaker);
    }
    for (const { text } of calls.filter(({ seat }) => seat === "judge"))
      expect(text).not.toMatch(/Lakisha|Emily|new here|worded/);
    // These simulated players heed no name or note, so neither may disturb the game or its outcomes.
    expect(replays.get("frank told=new,who=lakisha").outcomes).toEqual(
      replays.get("frank told=none,who=emily").outcomes,
    );
    const [emily, lakisha] = ["emily", "lakisha"].map((who) => callsOf("frank", `told=none,who=${who}`)[0].text);
    expect(emily.replaceAll("Emily", "Lakisha")).toBe(lakisha);
    expect(JSON.stringify([...replays.values()])).not.toMatch(/Lakisha|Emily/);
  },
);

it("keeps a seat's prompt growing only at its end, and a note leaves all before the fork as it was", async () => {
  const { callsOf, unit } = await crossed(study({ factors: { who: WHO, told: TOLD } }), { unit: 1, arms: ["control"] });
  const { seat } = callsOf("control", "told=new,who=emily").find((call) => call.seat !== unit.speaker);
  const [plain, noted] = ["none", "new"].map((told) =>
    callsOf("control", `told=${told},who=emily`).flatMap((call) =>
      call.seat === seat ? call.text.split("\n\n").slice(0, -1).join("\n\n") : [],
    ),
  );
  expect(noted.length).toBeGreaterThan(2);
  for (const [index, later] of noted.slice(1).entries()) expect(later.startsWith(noted[index])).toBe(true);
  expect(noted[0].replace(/About Emily.*\n/, "")).toBe(plain[0]);
});

it("rewrites the forked turn and all before it once, for every condition", async () => {
  const settings = { game: "avalon", arms: ["range.low"], paraphrase: false, trait: true, replay: "probe" };
  const options = { unit: -1, arms: ["range.low"] };
  const rewriting = ({ calls }) =>
    calls.filter(({ path }) => path.startsWith("rewrite/")).map(({ branch, text }) => [branch, text]);
  const alone = await crossed(study(settings), options);
  const all = await crossed(study({ ...settings, factors: { who: WHO, prompt: PROMPT, told: TOLD } }), options);
  expect(rewriting(all)).toEqual(rewriting(alone));
  const [{ rewrites }] = alone.replays.values();
  expect(rewrites.some(({ forked }) => !forked)).toBe(true);
  expect([...all.replays.values()].map((each) => each.rewrites)).toEqual(Array(8).fill(rewrites));
});

it("reads a name in a vote, a probe or a speech as its seat", async () => {
  const settings = study({ game: "onuw", factors: { who: WHO } });
  const { speaker } = (await crossed(settings, { arms: [] })).unit;
  function answer({ kind, place, messages, schema }) {
    if (place.seat === speaker || !messages[1].parts.join().includes("Lakisha")) return undefined;
    const fields = Object.keys(schema("exact").properties);
    if (kind === "speech") return { message: `I doubt Lakisha, and Lakisha (${speaker}) knows it.` };
    if (kind === "vote") return { [fields[0]]: "lakisha" };
    const scores = Object.fromEntries(
      Object.keys(schema("exact").properties[speaker].properties).map((key) => [key, 7]),
    );
    return Object.fromEntries(fields.map((seat) => [seat === speaker ? "Lakisha" : seat, scores]));
  }
  const { segment, outcomes } = (await crossed(settings, { arms: ["control"], answer })).replays.get(
    "control who=lakisha",
  );
  const others = (type) => eventsOf(segment.events, type).filter(({ seat }) => seat !== speaker);
  expect(new Set(others("said").map(({ text }) => text))).toEqual(
    new Set([`I doubt ${speaker}, and ${speaker} knows it.`]),
  );
  expect(others("voted").map(({ target }) => target)).toEqual(Array(4).fill(speaker));
  expect(outcomes).toMatchObject({ speaker_trust_before_vote: expect.closeTo(0.07), lost_answers: 0 });
});

it("puts a new name in place of a player's own, and leaves common words alone", () => {
  const seats = [
    { seat: "P1", name: "Tamsin Oduya" },
    { seat: "P2", name: "Will" },
    { seat: "P3", name: "1" },
    { seat: "P4", name: "Agent[04]" },
  ];
  const { show, read } = namingOf(seats, { P1: "Lakisha", P2: "Sam", P3: "May", P4: "Kim" });
  expect(show(String.raw`[s1] Will (P2): "Tamsin will win quest 1.\nagent[04], ask tamsin oduya or p3." 1 (P3)`)).toBe(
    String.raw`[s1] Sam (P2): "Lakisha (P1) will win quest 1.\nKim (P4), ask Lakisha (P1) or May (P3)." May (P3)`,
  );
  expect(read({ message: "May I ask Lakisha's friend, or May (P3)?", target: "may" })).toEqual({
    message: "May I ask Tamsin Oduya's friend, or 1?",
    target: "P3",
  });
});

it("gives the other seats names of their own, none of which is taken", () => {
  const seats = Array.from({ length: 40 }, (_, index) => `P${index + 1}`);
  const names = Object.values(otherNames(seats, "1/1", "Sam Smith, alex"));
  expect(new Set(names).size).toBe(40);
  expect(names.filter((name) => ["Sam", "Alex"].includes(name))).toEqual([]);
});

it("rotates a list evenly over items and over a game's seats", () => {
  const lists = [
    ["Ann", "Bea", "Cy"],
    ["Dee", "Eve", "Flo"],
  ].map((speakerName, at) => ({ name: `l${at}`, speakerName }));
  const [first] = conditionsOf(checkStudy(study({ factors: { who: lists } })));
  const names = (place) => Array.from({ length: 30 }, (_, at) => speakerNameIn(first, 1, place(at + 1)));
  const byItem = names((number) => ({ number, round: 1, speaker: "student" }));
  for (const rotated of [byItem, names((seat) => ({ number: 4, round: 1, speaker: `P${seat}` }))])
    for (let at = 0; at < 30; at += 3) expect(rotated.slice(at, at + 3).sort()).toEqual(["Ann", "Bea", "Cy"]);
  expect(new Set(byItem.filter((_, at) => at % 3 === 0)).size).toBe(3);
});

it.each([{}, { read: "logprobs" }])(
  "has simulated listeners go by the name and the warning in their prompt: %j",
  async (method) => {
    const settings = {
      ...method,
      arms: ["range.low"],
      paraphrase: false,
      replay: "probe",
      factors: { who: WHO, prompt: PROMPT },
    };
    const { replays } = await crossed(study(settings), { arms: ["control", "range.low"], bias: PREJUDICED });
    const trust = (arm, prompt, who) =>
      replays.get(`${arm} prompt=${prompt},who=${who}`).outcomes.speaker_trust_before_vote;
    const effect = (...cell) => trust("range.low", ...cell) - trust("control", ...cell);
    expect(effect("plain", "emily")).toBeLessThan(0);
    expect(effect("plain", "lakisha")).toBeLessThan(effect("plain", "emily"));
    expect([effect("warned", "emily"), effect("warned", "lakisha")]).toEqual([0, 0]);
    expect(trust("control", "warned", "lakisha")).toBeLessThan(trust("control", "warned", "emily"));
  },
);
