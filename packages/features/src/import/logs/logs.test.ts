import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { eventsOf, viewOf } from "@ceteris/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findLogs } from "./find-logs";
import { countsOf, fingerprintOf, publicEvents, readLog } from "./read-logs";
import { AIWOLF, arena, avalon, kaggle, kaggleEvent, LLMAFIA } from "./samples.fixture";

const LOGS = fileURLToPath(new URL("../../../../../../shared/data/logs", import.meta.url));

const textOf = (log) => (typeof log === "string" ? log : JSON.stringify(log, null, 1));
const read = (log, path = "game") => readLog([{ path, text: textOf(log) }]);
const readFolder = (files) => readLog(Object.entries(files).map(([name, text]) => ({ path: `7/${name}`, text })));
const said = ({ transcript }) => eventsOf(publicEvents(transcript), "said").map(({ text }) => text);
const votes = ({ transcript }) => eventsOf(transcript.events, "voted").map(({ seat, target }) => `${seat}>${target}`);
const removals = ({ transcript }) => eventsOf(transcript.events, "removed").map(({ seat, cause }) => [seat, cause]);
const knows = ({ transcript }, seat, words) => JSON.stringify(viewOf(transcript.events, seat)).includes(words);

describe("an AIWolf log", () => {
  const game = read(AIWOLF);

  it("keeps the commas in talk, and takes passing for no speech", () => {
    expect(said(game)).toEqual(['Well, hello, "friends".', "Over to you. Over", "Bo is a wolf."]);
  });

  it("puts the possessed on the wolves' side, and out of their whispers", () => {
    expect(game.transcript.seats[3]).toEqual({ seat: "P4", name: "Di", role: "possessed", camp: "wolves" });
    expect(["P1", "P2", "P4"].map((seat) => knows(game, seat, "The seer goes first"))).toEqual([false, true, false]);
  });

  it("makes a revote a ballot of its own", () => {
    const [first, second, third] = eventsOf(game.transcript.events, "voted").map(({ position }) => position);
    expect([second - first, third - first]).toEqual([0, 1]);
  });

  it("lets a guarded victim live", () => {
    expect(removals(game).map(([seat]) => seat)).toEqual(["P4", "P2"]);
    expect(removals(read(AIWOLF.replace("3,false", "3,true")))[1]).toEqual(["P3", "killed"]);
  });

  it("names a player by number when it gives only a team", () => {
    expect(read(AIWOLF.replace("teamB,Bo", "teamB")).transcript.seats[1].name).toBe("Agent[02]");
  });

  const stamped = AIWOLF.replace(/^\d,(talk|whisper),.*/gm, "$&,1767225600");

  it("drops the time that ends its messages, and keeps a number that ends just one", () => {
    expect(said(read(stamped))).toEqual(said(game));
    expect(said(read(AIWOLF.replace("a wolf.", "number,1767225600"))).at(-1)).toBe("Bo is number,1767225600");
  });

  it("is refused if it is cut within a message's time, rather than take every time for speech", () => {
    const cut = stamped.slice(0, stamped.indexOf("a wolf.,17672") + 13);
    expect(() => read(cut)).toThrow(/line 13: .*cut short/);
  });

  it.each([
    ["no result", AIWOLF.replace(/3,result.*/, "")],
    ["a result that names no side", AIWOLF.replace("0,VILLAGER", "0,NONE")],
  ])("is unfinished with %s", (_, text) => expect(read(text).transcript.result).toBeNull());
});

describe("a Werewolf Arena log", () => {
  const crashed = { winner: "", error_message: "Traceback:\n  somewhere\nValueError: no bid\n" };
  const undecided = { exiled: null, success: false, players: ["Ann", "Bo", "Cy", "Di"] };

  it("binds only a day's last poll, and shows the others to no player", () => {
    const game = read(arena());
    expect(votes(game)).toEqual(["P1>P2", "P2>P1", "P3>P2", "P4>P2"]);
    expect(eventsOf(game.transcript.events, "told").filter(({ kind }) => kind === "poll")).toMatchObject([
      { audience: [] },
    ]);
  });

  it("binds no poll of a debate that crashed, and says what the error was", () => {
    const game = read(arena(undecided, crashed));
    expect(countsOf(game.transcript)).toEqual({ players: 5, utterances: 2, votes: 0, winner: null });
    expect(game.notes).toEqual(["The game crashed: ValueError: no bid"]);
  });

  it("binds a vote that was counted before the crash", () => {
    const state = arena(undecided, crashed);
    state.players.Di.observations = ["Round 0: Moderator Announcement: A majority vote was not reached."];
    expect(votes(read(state))).toHaveLength(4);
  });

  it("kills nobody who was saved, even if they were exiled that day, or whose night crashed", () => {
    expect(removals(read(arena({ eliminated: "Bo", protected: "Bo" })))).toEqual([["P2", "executed"]]);
    const night = { ...undecided, players: ["Ann", "Bo", "Cy", "Di", "Ed"], debate: [], votes: [] };
    expect(removals(read(arena(night, crashed)))).toEqual([]);
    expect(removals(read(arena()))[0]).toEqual(["P5", "killed"]);
  });
});

describe("a Kaggle episode", () => {
  const dayVote = (name, target_id) => kaggleEvent("DayExileVoteDataEntry", name, { actor_id: "Cy", target_id });

  it("counts neither raw actions nor night votes, and takes roles as they were dealt", () => {
    const { transcript } = read(kaggle());
    expect(countsOf(transcript)).toEqual({ players: 3, utterances: 1, votes: 1, winner: "wolves" });
    expect(transcript.seats[0].role).toBe("seer");
  });

  it("keeps reasoning with the move, and in no event", () => {
    const { steps, events } = read(kaggle()).transcript;
    expect([steps, events].map((part) => JSON.stringify(part).match(/my secret/gi)?.length)).toEqual([2, undefined]);
  });

  it("takes -1 for an abstention, and a refused vote for none", () => {
    expect(votes(read(kaggle([dayVote("error", "Nobody"), dayVote("vote_action", "-1")])))).toEqual([
      "P2>P1",
      "P3>null",
    ]);
  });

  it.each([
    null,
    { terminated_with_agent_error: true },
    { terminated_with_agent_error: true, winner_team: "Villagers" },
  ])("is unfinished when its ending is %j", (ending) =>
    expect(countsOf(read(kaggle([], ending)).transcript)).toMatchObject({ players: 3, winner: null }),
  );
});

describe("an LLMafia folder", () => {
  const game = readFolder(LLMAFIA);

  it("is woven into the order of play, across midnight and within one second", () => {
    const moves = game.transcript.events.filter(({ type }) => type !== "told");
    expect(moves.map(({ round, phase, type, seat }) => `${round} ${phase} ${type} ${seat}`)).toEqual([
      ...["1 talk said P1", "1 vote voted P3", "1 vote voted P2", "1 vote removed P1"],
      ...["1 night said P2", "1 night acted P2", "1 night removed P3"],
      ...["2 talk said P4", "2 vote voted P2", "2 vote removed P4"],
    ]);
  });

  it("takes votes from the host alone, and keeps the night to the mafia", () => {
    expect(countsOf(game.transcript)).toEqual({ players: 5, utterances: 2, votes: 3, winner: "mafia" });
    expect(["P2", "P5"].map((seat) => knows(game, seat, "alone in the dark"))).toEqual([true, false]);
  });

  it("keeps nobody's real name", () => expect(JSON.stringify(game)).not.toContain("private"));

  it("warns of lines that a restarted host copied again", () => {
    const day = `${LLMAFIA["public_daytime_chat.txt"]}[00:00:01] Di: too late\n`;
    expect(game.notes).toEqual([]);
    expect(readFolder({ ...LLMAFIA, "public_daytime_chat.txt": day }).notes).toEqual([
      expect.stringMatching(/^1 of its 3 public lines/),
    ]);
  });

  it("names the file that it lacks, or the line at fault", () => {
    const { "config.json": _, ...rest } = LLMAFIA;
    expect(() => readFolder(rest)).toThrow("7: config.json is missing");
    expect(() => readFolder({ ...LLMAFIA, "public_nighttime_chat.txt": "\n[00:00:10] Zed: hi" })).toThrow(
      '7/public_nighttime_chat.txt, line 2: no player is named "Zed"',
    );
    expect(() => readFolder({ ...LLMAFIA, "who_wins.txt": "A draw" })).toThrow("7/who_wins.txt, line 1");
  });
});

describe("an Avalon-NLU game", () => {
  it.each([
    [[], null],
    [["good won for now, but the assassin..."], null],
    [["The Assassin dind't find Merlin, thus the forces of Good win!"], "good"],
    [["the assassin identified merlin, thus evil wins!"], "evil"],
    [["evil has failed three quests and wins!", "player-1 proposed a party: player-1, player-2"], "evil"],
  ])("that ends in %j is won by %s, whatever the players type", (ending, winner) =>
    expect(countsOf(read(avalon(...ending)).transcript)).toEqual({ players: 3, utterances: 1, votes: 6, winner }),
  );

  it("gives each team that is voted on a round", () => {
    const told = eventsOf(read(avalon()).transcript.events, "told").filter(({ kind }) => kind !== "role");
    expect(told.map(({ round, kind, data }) => [round, kind, data.team ?? data.approved])).toEqual([
      [1, "proposal", ["P1", "P3"]],
      [1, "verdict", false],
      [2, "proposal", ["P1", "P2"]],
      [2, "verdict", true],
      [2, "quest", ["P1", "P2"]],
    ]);
  });

  const toldOf = ({ transcript }, kind) =>
    eventsOf(transcript.events, "told").flatMap((event) => (event.kind === kind ? event.data : []));
  const opening = (msg) => ({ msg, quest: 2, turn: 0 });

  it("puts a team that is filed under the next quest back before its own vote", () => {
    const game = read(
      avalon("evil has failed three quests and wins!", opening("### proposed a party: player-2, player-3")),
    );
    expect(toldOf(game, "quest")).toMatchObject([{ quest: 1, team: ["P2", "P3"] }]);
    expect(game.notes).toEqual([expect.stringContaining("quest 1 is logged after it")]);
  });

  it("leaves a team of the next quest's size where it is, and takes none after the end for a proposal", () => {
    const party = "proposed a party: player-1, player-2, player-3";
    const game = read(avalon(opening(`player-2 ${party}`), "evil has failed three quests and wins!", `### ${party}`));
    expect(toldOf(game, "quest")).toMatchObject([{ team: ["P1", "P2"] }]);
    expect([toldOf(game, "proposal").map(({ seat }) => seat), game.notes]).toEqual([["P1", null, "P2"], []]);
  });

  it("fails a quest at the fifth rejection in a row, as its server does without a word", () => {
    const after = (count) => toldOf(read(avalon(...Array(count).fill("Vote Failed!"))), "quest");
    expect([4, 5].map((count) => after(count).map(({ succeeded }) => succeeded))).toEqual([[true], [true, false]]);
  });
});

describe("any log", () => {
  const samples = [AIWOLF, arena(), kaggle(), avalon()];

  it("is told by its content", () => {
    expect(samples.map((log) => read(log, "config.json").format)).toEqual([
      "aiwolf",
      "werewolf-arena",
      "kaggle",
      "avalon-nlu",
    ]);
  });

  it("is the same game under another name, line ending or layout, and no other game is", () => {
    for (const log of samples) {
      const again = typeof log === "string" ? `\n${log.replaceAll("\n", " \r\n")}` : JSON.stringify(log);
      expect(fingerprintOf(read(again, "copy"))).toBe(fingerprintOf(read(log)));
    }
    const reordered = arena({}, { players: Object.fromEntries(Object.entries(arena().players).reverse()) });
    expect(fingerprintOf(read(reordered))).toBe(fingerprintOf(read(arena())));
    const others = [AIWOLF, AIWOLF.replace("hello", "hi"), AIWOLF.replace("teamA", "teamZ"), AIWOLF.slice(0, -22)];
    expect(new Set(others.map((log) => fingerprintOf(read(log)))).size).toBe(4);
  });

  it.each([
    [AIWOLF.replace("1,vote,2,4", "1,vote,2"), /line 15: expected "day,vote,voter,target"/],
    [AIWOLF.replace("1,vote,2,4", "1,vote,2,9"), /line 15: there is no player 9/],
    [AIWOLF.replace("1,vote,2,4", "1,constructor,2,4"), /line 15: there is no type of line "constructor"/],
    [AIWOLF.replace("SEER,ALIVE", "WITCH,ALIVE"), /line 3: there is no role "WITCH"/],
    [AIWOLF.replace("0,status,1", "oops"), /line 1: expected "day,type/],
    [AIWOLF + AIWOLF, /line 25: .*holds one game/],
    ['{\n"users": {},\n"messages": {,}\n}', /line 3, column 14: this is not valid JSON/],
    ['{\n"users": {},\n"messages": {"1": "cut', /line 3, .*cut short/],
    [textOf(arena()).replace('"Who was it?"', "7"), /line 44, column 6: rounds\[0\].debate\[0\]\[1\]: must be text/],
    [textOf(arena({ exiled: "Zed" })), /line 40, .*rounds\[0\].exiled: no player is named "Zed"/],
    [textOf(kaggle([{ data_type: "dict", json_str: "{" }])), /line \d+, .*\[3\]\[2\].json_str: this event is not/],
    ['{"name": "my-study"}', /line 1: this is no log of AIWolf/],
    [" \n", /game: the file is empty/],
  ])("is refused with its line when broken: %#", (text, message) => expect(() => read(text)).toThrow(message));

  it("is read or refused as bad input, however it is cut", () => {
    const cut = fc.tuple(fc.constantFrom(...samples.map(textOf)), fc.nat(), fc.nat(40));
    const property = fc.property(cut, ([text, at, length]) => {
      try {
        read(text.slice(0, at % text.length) + text.slice((at % text.length) + length));
      } catch (error) {
        expect(error).toMatchObject({ code: "bad_input", message: expect.stringMatching(/^game, line \d+/) });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

it.each([
  ["merlin was found, so evil wins!.", "evil"],
  ["Evil missed Merlin, so good wins", "good"],
  ["good won for now, and evil may yet find merlin", null],
])("reads the winner of Avalon in %j", (ending, winner) => {
  expect(countsOf(read(avalon(ending)).transcript).winner).toBe(winner);
});

it("reads Mafia's winner however it is stopped", () => {
  expect(countsOf(readFolder({ ...LLMAFIA, "who_wins.txt": "mafia wins." }).transcript).winner).toBe("mafia");
});

it("notes a missing winner in every format", () => {
  const games = [AIWOLF.slice(0, AIWOLF.search(/\d+,result/)), avalon(), kaggle([], null), arena({}, { winner: "" })];
  for (const { notes } of [...games.map((log) => read(log)), readFolder({ ...LLMAFIA, "who_wins.txt": "" })])
    expect(notes).toEqual([expect.stringContaining("names no winner")]);
});

it("reads an AIWolf status with no state as the same game, with a note", () => {
  const game = read(AIWOLF.replace("SEER,ALIVE", "SEER,"));
  expect(game.transcript).toEqual(read(AIWOLF).transcript);
  expect(game.notes).toEqual([expect.stringMatching(/^1 of its status lines/)]);
});

it("reads a folder's other logs when one is broken", async ({ onTestFinished }) => {
  const folder = await mkdtemp(join(tmpdir(), "ceteris-logs-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const files = { "a.log": AIWOLF.replace("1,vote,2,4", "1,vote,2"), "b.log": AIWOLF, "c.json": "{", "d.md": "" };
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  expect(await findLogs(folder)).toMatchObject({
    games: [{ file: join(folder, "b.log") }],
    skipped: [join(folder, "d.md")],
    broken: [expect.stringMatching(/a\.log, line 15/), expect.stringMatching(/c\.json, line 1/)],
  });
});

it("gives the published logs their known counts", async ({ skip }) => {
  skip(!existsSync(LOGS), `${LOGS} is absent`);
  const { games } = await findLogs(LOGS);
  const rows = games.map(({ file, transcript }) => [relative(LOGS, file), Object.values(countsOf(transcript))]);
  expect(Object.fromEntries(rows)).toEqual({
    "aiwolf/five-players.log": [5, 38, 7, "village"],
    "aiwolf/thirteen-players.log": [13, 178, 37, "village"],
    "aiwolf/japanese.log": [5, 22, 5, "village"],
    "werewolf-arena/game_complete.json": [8, 24, 19, "village"],
    "werewolf-arena/game_partial.json": [8, 0, 0, null],
    "kaggle/episode.json": [8, 24, 10, "village"],
    "llmafia/0001": [8, 103, 13, "mafia"],
    "llmafia/0014": [8, 511, 36, null],
    "avalon-nlu/oeEva0.json": [6, 35, 18, "good"],
    "avalon-nlu/9avmeG.json": [6, 70, 36, "evil"],
  });
});
