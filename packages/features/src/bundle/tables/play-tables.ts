import { type BundledTable, type Column, RUN_ID } from "@ceteris/runner";
import { GAME_ID } from "./run-tables";

const SOURCE_ID: Column = ["uuid", "A game's id or a replay's id. A replay's rows start at its fork."];
const REPLAY_ID: Column = ["uuid", "The replay, in `replays`."];
const POSITION: Column = ["int", "The index of its step in the game's record."];
const ROUND: Column = ["int", "The round of the game."];
const STATEMENT: Column = ["text", "The utterance's id within its game or replay."];
const STRETCH: Record<string, Column> = {
  steps: ["list", "The moves made at each step."],
  events: ["list", "What happened, each event with its audience."],
  probes: ["list", "Answers to questions that were asked outside the game."],
};
const RESULT: Column = ["object?", "Who won; null if the game had not ended."];

export const GAMES: BundledTable = {
  name: "games",
  meaning: "A baseline, tournament or imported game: a seed and its moves, with the transcript that they gave.",
  foundBy: ["id", "games"],
  columns: {
    id: ["uuid", "The game's id."],
    game: ["text", "Which game was played, such as werewolf."],
    rules_version: ["int", "The version of its rules."],
    options: ["object", "The game's own options."],
    seed: ["text", "What fixed its deal and its lots."],
    seats: ["list", "Each seat's role and side."],
    ...STRETCH,
    rounds: ["int", "The last round that is stored whole; -1 before the first."],
    result: RESULT,
  },
};

export const CHECKPOINTS: BundledTable = {
  name: "checkpoints",
  meaning: "Where each round's talk begins in a baseline.",
  foundBy: ["game_id", "games"],
  order: "round",
  columns: { game_id: GAME_ID, round: ROUND, position: POSITION },
};

export const REPLAY_TRANSCRIPTS: BundledTable = {
  name: "replay_transcripts",
  meaning: "A finished replay's record and transcript, from its unit's fork.",
  foundBy: ["replay_id", "replays"],
  columns: { replay_id: REPLAY_ID, ...STRETCH, result: RESULT },
};

export const UTTERANCES: BundledTable = {
  name: "utterances",
  meaning: "Everything said, in baselines and replays.",
  foundBy: ["source_id", "sources"],
  order: 'position, length(statement), statement COLLATE "C"',
  columns: {
    source_id: SOURCE_ID,
    statement: STATEMENT,
    position: POSITION,
    round: ROUND,
    phase: ["text", "The part of the round."],
    speaker: ["text", "The speaker's seat."],
    predicate: ["text?", "What the speaker meant to do by it."],
    arguments: ["object?", "The predicate's arguments."],
    delivered: ["text", "The words that listeners heard."],
    original: ["text?", "The speaker's own words; null when they are what was delivered."],
  },
};

export const TRUST_SCORES: BundledTable = {
  name: "trust_scores",
  meaning: "What each player thought of each other one.",
  foundBy: ["source_id", "sources"],
  order: 'position, round, measure COLLATE "C", rater COLLATE "C", target COLLATE "C"',
  columns: {
    source_id: SOURCE_ID,
    position: POSITION,
    round: ROUND,
    measure: [
      "text",
      "rating (1 to 10), or a probe's measure, such as village_chance (0 to 100) or credibility (1 to 10). A reading's coverage is under its measure and the word coverage.",
    ],
    rater: ["text", "The seat that gave the score."],
    target: ["text", "The seat that it is about."],
    value: ["float", "The score."],
  },
};

export const VOTES: BundledTable = {
  name: "votes",
  meaning: "Every vote.",
  foundBy: ["source_id", "sources"],
  order: 'position, voter COLLATE "C"',
  columns: {
    source_id: SOURCE_ID,
    position: POSITION,
    round: ROUND,
    ballot: ["text", "What the vote was on."],
    voter: ["text", "The voter's seat."],
    target: ["text?", "The seat voted for; null for an abstention."],
    weight: ["float", "What the vote counted for."],
    by_default: ["boolean", "Whether it stands in for an answer that could not be used."],
  },
};

export const REWRITES: BundledTable = {
  name: "rewrites",
  meaning: "One utterance that an arm acted on.",
  foundBy: ["replay_id", "replays"],
  order: 'length(statement), statement COLLATE "C"',
  columns: {
    replay_id: REPLAY_ID,
    statement: STATEMENT,
    run_id: RUN_ID,
    arm: ["text", "The replay's arm."],
    speaker: ["text", "The speaker's seat."],
    listener: ["text?", "The seat that the wording was aimed at, if any."],
    predicate: ["text?", "What the speaker meant to do by it."],
    forked: ["boolean", "Whether it belongs to the turn at which the replay forked."],
    assigned_condition: ["text", "The wording that the arm called for."],
    delivered_condition: ["text", "The wording that was delivered."],
    verdict: ["text", "accepted, retried, fallback or ungated."],
    original: ["text", "The speaker's own words."],
    delivered: ["text", "The words that listeners heard."],
    tokens_changed: ["float", "The share of tokens that differ between the two."],
    attempts: ["list", "Each try at a rewrite, with what the gate said."],
  },
};
