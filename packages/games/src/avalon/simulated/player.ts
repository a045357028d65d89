import type { Json, Seat, SimulatedPlayer } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { groupName } from "../../common/groups";
import { trustScores } from "../../common/listener";
import { campOf, type Options, PROPOSALS_PER_QUEST, QUESTS_TO_WIN, type Quest, questsOf } from "../options";
import { type Memory, remember } from "./memory";
import { phrase } from "./phrasing";
import { byTrust, cleanChance, type Guess, guesses } from "./suspicion";

interface Mind {
  memory: Memory;
  evil: boolean;
  /** The evil players whom an evil seat knows, itself among them. */
  allies: Seat[];
  quest: Quest;
  random: Random;
  guess(knowledge: "private" | "public"): Guess[];
}

/** Merlin lets on what he knows only some of the time, since the Assassin is listening. */
function spokenRanking({ memory, evil, allies, random, guess }: Mind): Seat[] {
  const hides = evil || (memory.role === "merlin" && random.float() < 0.6);
  const ranked = byTrust(memory, guess(hides ? "public" : "private"));
  const scapegoat = ranked.findLast((seat) => !allies.includes(seat)) as Seat;
  return [...ranked.filter((seat) => seat !== scapegoat), scapegoat];
}

function teamFor({ memory, evil, allies, quest, guess }: Mind): Seat[] {
  const ranked = byTrust(memory, guess(evil ? "public" : "private"));
  const accomplices = ranked.filter((seat) => allies.includes(seat)).slice(0, quest.fails - 1);
  const team = [memory.me, ...accomplices, ...ranked.filter((seat) => !allies.includes(seat))].slice(0, quest.size);
  return memory.seats.filter((seat) => team.includes(seat));
}

function approves(mind: Mind): boolean {
  const { memory, evil, allies, quest, random, guess } = mind;
  const lastAttempt = memory.attempt === PROPOSALS_PER_QUEST;
  if (evil) {
    const canSink = memory.team.filter((seat) => allies.includes(seat)).length >= quest.fails;
    return !lastAttempt && (canSink || random.float() < 0.3);
  }
  if (lastAttempt || memory.leader === memory.me) return true;
  const all = guess("private");
  const best = [memory.me, ...byTrust(memory, all)].slice(0, quest.size);
  // The more teams have been turned down, the less a seat holds out for its own favourite.
  return cleanChance(all, memory.team) >= (0.4 / memory.attempt) * cleanChance(all, best);
}

function playsFail({ memory, allies, quest, random }: Mind): boolean {
  const aboard = memory.team.filter((seat) => allies.includes(seat));
  // More fails than it takes would give the others away.
  if (aboard.length < quest.fails || aboard.indexOf(memory.me) >= quest.fails) return false;
  return memory.quests.length > 0 || random.float() < 0.5;
}

/** Merlin is whoever has been most right about the evil side. */
function likeliestMerlin({ memory, allies, random }: Mind): Seat {
  const evilIn = (seats: Seat[]): number => seats.reduce((sum, seat) => sum + (allies.includes(seat) ? 1 : -1), 0);
  const scored = memory.seats
    .filter((seat) => !allies.includes(seat))
    .map((seat) => ({
      seat,
      insight: memory.statements
        .filter((statement) => statement.seat === seat)
        .reduce((sum, { accused, backed }) => sum + evilIn(accused) - evilIn(backed), random.normal()),
    }));
  return scored.sort((a, b) => b.insight - a.insight)[0]?.seat as Seat;
}

function decide(kind: string, mind: Mind): Json {
  const { memory, random } = mind;
  switch (kind) {
    case "speech":
      return { message: phrase(memory, spokenRanking(mind), random) };
    case "propose":
      return { team: groupName(teamFor(mind)) };
    case "team_vote":
      return { vote: approves(mind) ? "approve" : "reject" };
    case "quest_card":
      return { card: playsFail(mind) ? "fail" : "success" };
    default: {
      const lost = memory.quests.filter(({ succeeded }) => succeeded).length === QUESTS_TO_WIN;
      return { target: lost ? likeliestMerlin(mind) : "wait" };
    }
  }
}

export const simulatedPlayer: SimulatedPlayer<Options> = {
  answer(options, view, { kind, form }, random, bias): Json {
    const memory = remember(options, view);
    const guess: Mind["guess"] = (knowledge) => guesses(options, memory, knowledge, random, bias);
    if (form.type === "each") {
      const all = guess("private");
      return Object.fromEntries(
        form.keys.map((seat) => [seat, trustScores("good_chance", cleanChance(all, [seat]), random)]),
      );
    }
    const evil = campOf(memory.role) === "evil";
    const allies = evil ? [memory.me, ...memory.seen] : [];
    const quest = questsOf(options)[memory.quests.length] as Quest;
    return decide(kind, { memory, evil, allies, quest, random, guess });
  },
};
