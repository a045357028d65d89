import { type BundledTable, type Column, RUN_ID } from "@ceteris/runner";
export const GAME_ID: Column = ["uuid", "The game, in `games`."];
const JOB: Record<string, Column> = {
  status: ["text", "waiting, failed or done."],
  failures: ["int", "How often it failed and was tried again."],
  error: ["text?", "Why it last failed."],
};

export const RUNS: BundledTable = {
  name: "runs",
  meaning: "The run that was exported, and then each run that was made from it.",
  foundBy: ["id", "runs"],
  growth: ["calls or runs", "here.id = given.id AND here.calls >= given.calls"],
  columns: {
    id: ["uuid", "The run's id."],
    name: ["text", "A study's name, or the kind, a colon and a name."],
    kind: ["text", "The kind of run, such as study, tournament, what-if or training."],
    parent_id: ["uuid?", "The run that it was made from."],
    spec: [
      "object",
      "The settings, with every default filled in, and a count in place of any items. A what-if's also hold its `edit`.",
    ],
    status: ["text", "running, paused, cancelled or done."],
    reason: ["text?", "Why it is paused."],
    simulated: ["boolean", "Whether any of its models is simulated."],
    archived: ["boolean", "Whether it is left out of the list of studies."],
    versions: ["object", "The versions of Ceteris, the rules and the prompts under which it began."],
    plan: ["object?", "What a study was to test, fixed at its launch, with its hash."],
    looks: ["list", "Each time that effects could be seen before the end."],
    models_served: ["list", "For each model asked for, the names that its replies gave. Counted at the end."],
    created_at: ["time", "When it began."],
    finished_at: ["time?", "When it ended."],
    calls: ["int", "Its rows in `calls`."],
    invalid_answers: ["int", "Calls whose answer could not be used."],
    unpriced_calls: ["int", "Calls to a model with no known price."],
    prompt_tokens: ["bigint", "Tokens sent, cached ones included."],
    cached_tokens: ["bigint", "Tokens that the provider's cache served."],
    completion_tokens: ["bigint", "Tokens received."],
    cost_usd: ["float", "US dollars spent on the calls that have a price."],
    possible_usd: ["float", "US dollars that calls with no reply may have cost besides."],
    deleted_usd: ["float", "US dollars that follow-ups which have since been deleted spent from its budget."],
  },
};

export const ITEMS: BundledTable = {
  name: "items",
  meaning: "A scene's items, or the recorded games that a study hears again. A what-if has the one that it edits.",
  foundBy: ["run_id", "runs"],
  order: "number",
  columns: {
    run_id: RUN_ID,
    number: ["int", "Its place in the run's list, from 1. In a study that is its `game_number` in other tables."],
    fields: ["object", "The item as it was read, with all of its fields."],
  },
};

export const RUN_GAMES: BundledTable = {
  name: "run_games",
  meaning:
    "A run's games by number. A study that reuses a baseline lists the same games as the study that played them.",
  foundBy: ["run_id", "runs"],
  order: "number",
  growth: ["games", "here.run_id = given.run_id AND here.number = given.number"],
  columns: { run_id: RUN_ID, number: ["int", "The game's number, from 1."], game_id: GAME_ID, ...JOB },
};

export const UNITS: BundledTable = {
  name: "units",
  meaning: "One living player in one round of one game.",
  foundBy: ["id", "units"],
  columns: {
    id: ["uuid", "The unit's id."],
    run_id: RUN_ID,
    game_id: GAME_ID,
    game_number: ["int", "The game's number in the study."],
    name: ["text", "Such as d1-P3: the round and the speaker."],
    round: ["int", "The round that is replayed."],
    speaker: ["text", "The player's seat."],
    role: ["text", "The player's role."],
    camp: ["text", "The player's side."],
    fork: ["int", "The position at which all of its replays fork."],
    parent_replay_id: ["uuid?", "Set when a what-if forks from a replay and not from the baseline."],
    left_out: ["list", "The arms that would rewrite nothing in the forked turn."],
    reasons: ["list", "The reasons given in each utterance of the forked turn, for the gate."],
    faces: [
      "list",
      "In a game with no predicates, whether each utterance of the forked turn threatens face, and its listener, as the judge read it.",
    ],
  },
};

export const REPLAYS: BundledTable = {
  name: "replays",
  meaning: "One unit played again under one arm and one condition.",
  foundBy: ["id", "replays"],
  columns: {
    id: ["uuid", "The replay's id."],
    run_id: RUN_ID,
    unit_id: ["uuid", "Its unit, in `units`."],
    arm: ["text", "The arm, or control."],
    replicate: ["int", "Which of the arm's replays of this unit."],
    listener: ["text", "In a study that compares models, the one that played the listeners. Otherwise empty."],
    condition: [
      "text",
      "In a study with factors, its level of each but the models', as in `prompt=warned,who=lakisha`. Otherwise empty.",
    ],
    ...JOB,
    calls: ["int", "Model calls that it used."],
    invalid_answers: ["int", "Those whose answer could not be used."],
    rewrites: ["int", "Utterances that the arm acted on."],
    fallbacks: ["int", "Those for which no rewrite passed the gate."],
    forked_fallbacks: ["int", "Those of them that are in the forked turn."],
    outcomes: ["object?", "Each outcome by name, once it is done; null where there was nothing to compute one from."],
  },
};

export const EFFECTS: BundledTable = {
  name: "effects",
  meaning: "A finished study's results: one contrast on one outcome.",
  foundBy: ["run_id", "runs"],
  order: 'contrast COLLATE "C", outcome COLLATE "C", model COLLATE "C"',
  columns: {
    run_id: RUN_ID,
    contrast: ["text", "One arm minus another."],
    outcome: ["text", "What was compared."],
    model: ["text", "In a study that compares models, the listeners' model. Otherwise empty."],
    is_primary: ["boolean", "Whether the study tests this outcome. The rest are exploratory."],
    estimate: ["float?", "The mean difference. Shares are fractions."],
    ci_low: ["float?", "The lower end of the 95% sign-flip interval; null under six games."],
    ci_high: ["float?", "Its upper end."],
    bootstrap_low: ["float?", "The lower end of the 95% bootstrap interval over games."],
    bootstrap_high: ["float?", "Its upper end."],
    p: ["float?", "The sign-flip p-value."],
    p_holm: ["float?", "After Holm's correction, among primary or among exploratory effects."],
    games: ["int", "Games behind the estimate."],
    units: ["int", "Units behind the estimate."],
  },
};

export const TASKS: BundledTable = {
  name: "tasks",
  meaning:
    "One job that is no game or replay, as in a validation, a trace, a calibration or a study's manipulation check.",
  foundBy: ["run_id", "runs"],
  order: "number",
  growth: [
    "finished tasks",
    "here.run_id = given.run_id AND here.number = given.number AND (here.status = 'done' OR given.status <> 'done')",
  ],
  columns: {
    run_id: RUN_ID,
    number: ["int", "The job's number in its run, from 1."],
    name: ["text", "Its name, which is the `branch` of its calls."],
    ...JOB,
    input: ["json", "What it was given."],
    output: ["json?", "What it found; null until it is done."],
  },
};
