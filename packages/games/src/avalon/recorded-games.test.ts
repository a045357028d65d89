import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { seatTable } from "./table.fixture";

// Six-player games between people, from Avalon-NLU (sstepput/Avalon-NLU, MIT).
const FOLDER = new URL("../../../../../shared/data/avalon-games/", import.meta.url);

const seatsIn = (text) => [...text.matchAll(/player-(\d)/g)].map(([, number]) => `P${number}`);

/** The last revision can be filed after the quest, as turn 0 of the next. No two quests running have the same size. */
function lateRevision([vote, ...later], size) {
  const next = later.find(({ msg }) => msg.includes("proposed a party"));
  const team = next?.turn === 0 && next.quest > vote.quest ? seatsIn(next.msg.split(":")[1]) : [];
  return team.length === size ? team : undefined;
}

/** Plays the recorded proposals and votes. The record has no quest cards, so a failed quest gets one fail. */
function follow({ users, system_messages }) {
  const deck = Object.values(users).map(({ role }) => role.replace(/-\d$/, ""));
  const messages = system_messages.map(({ msg }) => msg);
  const table = seatTable({ players: 6 }, deck, seatsIn(messages[1])[0]);
  const holder = (role) => `P${deck.indexOf(role) + 1}`;
  let [proposal, inTurn] = [[], true];
  for (const [index, message] of messages.entries()) {
    // A leader may revise a proposal, and the last one is voted on.
    if (message.includes("proposed a party")) proposal = seatsIn(message);
    else if (message.startsWith("party vote outcome")) {
      const [leader, ...named] = proposal;
      const team = lateRevision(system_messages.slice(index), named.length) ?? named;
      inTurn &&= table.told("leader").at(-1).seat === leader;
      table.propose(team.toSorted().join(" ")).vote(message.match(/(?<=\d: )[yn]/g));
    } else if (message.startsWith("vote ")) {
      expect(table.told("verdict").at(-1).approved).toBe(message.startsWith("vote succeeded"));
    } else if (message.startsWith("quest ")) {
      if (table.phase === "quest") table.play(message === "quest failed!" ? 1 : 0);
      const { quest, succeeded } = table.told("quest").at(-1);
      expect(succeeded, `quest ${quest}`).toBe(message === "quest succeeded!");
    } else if (message.startsWith("the assassin")) {
      expect(table.phase).toBe("assassination");
      table.step({ [holder("assassin")]: holder(message.includes("identified") ? "merlin" : "servant") });
    }
  }
  expect(table.winners).toEqual([messages.some((message) => message.includes("good win!")) ? "good" : "evil"]);
  return inTurn;
}

describe.skipIf(!existsSync(FOLDER))("games that people played (skipped without ../shared)", () => {
  const read = (name) => JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));

  it("reach their recorded ends, with the same leaders except where the players broke the order", () => {
    const files = readdirSync(FOLDER).filter((name) => name.endsWith(".json"));
    expect(files).toHaveLength(14);
    expect(files.filter((name) => !follow(read(name)))).toEqual(["9avmeG.json"]);
  });
});
