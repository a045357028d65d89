// Small games written for these tests, in each program's format.

export const AIWOLF = `0,status,1,VILLAGER,ALIVE,teamA,Ann
0,status,2,WEREWOLF,ALIVE,teamB,Bo
0,status,3,SEER,ALIVE,teamC,Cy
0,status,4,POSSESSED,ALIVE,teamD,Di
0,status,5,BODYGUARD,ALIVE,teamE,Ed
0,whisper,0,0,2,The seer goes first.
0,talk,0,0,1,Well, hello, "friends".
0,talk,1,0,2,Skip
0,talk,2,0,3,Over to you. Over
0,talk,3,1,4,ForceSkip
0,talk,4,1,1,Over
0,divine,3,2,WEREWOLF
1,talk,0,0,3,Bo is a wolf.
1,vote,1,2
1,vote,2,4
1,vote,1,4
1,vote,2,4
1,execute,4,POSSESSED
1,guard,5,3,SEER
1,attackVote,2,3
1,attack,3,false
2,vote,1,2
2,execute,2,WEREWOLF
3,result,3,0,VILLAGER
`;

const poll = (target) => ({ Ann: target, Bo: "Ann", Cy: target, Di: target });

export function arena(lastRound = {}, state = {}) {
  const roles = { Ann: "Doctor", Bo: "Werewolf", Cy: "Seer", Di: "Villager", Ed: "Villager" };
  return {
    session_id: "1",
    players: Object.fromEntries(Object.entries(roles).map(([name, role]) => [name, { name, role, model: "m" }])),
    rounds: [
      {
        players: ["Ann", "Cy", "Di"],
        eliminated: "Ed",
        protected: "Ann",
        unmasked: "Bo",
        exiled: "Bo",
        debate: [
          ["Di", "Who was it?"],
          ["Cy", "Bo, I saw."],
        ],
        votes: [poll("Di"), poll("Bo")],
        success: true,
        ...lastRound,
      },
    ],
    error_message: "",
    winner: "Villagers",
    ...state,
  };
}

export function kaggleEvent(data_type, event_name, data, more = {}) {
  return { data_type, json_str: JSON.stringify({ event_name, day: 1, public: false, visible_to: [], data, ...more }) };
}

export function kaggle(more = [], GAME_END = { winner_team: "Werewolves" }) {
  const chat = { actor_id: "Bo", message: "Trust me.", reasoning: "They must not learn my secret." };
  const vote = { actor_id: "Bo", target_id: "Ann", reasoning: "My secret is safer without her." };
  const roles = Object.entries({ Ann: "Seer", Bo: "Werewolf", Cy: "Villager" });
  return {
    configuration: { agents: [{ id: "Ann", role: "Werewolf" }] },
    info: {
      MODERATOR_OBSERVATION: [
        roles.map(([player_id, role]) => kaggleEvent("GameStartRoleDataEntry", "game_start", { player_id, role })),
        [kaggleEvent("WerewolfNightVoteDataEntry", "vote_action", { actor_id: "Bo", target_id: "Cy" }, { day: 0 })],
        [kaggleEvent("dict", "discussion", chat), kaggleEvent("ChatDataEntry", "discussion", chat, { public: true })],
        [kaggleEvent("dict", "vote_action", vote), kaggleEvent("DayExileVoteDataEntry", "vote_action", vote), ...more],
      ],
      GAME_END,
    },
  };
}

/** It passes midnight, and its night takes no time. */
export const LLMAFIA = {
  "config.json": JSON.stringify({
    players: ["Ann", "Bo", "Cy", "Di", "Ed"].map((name) => ({ name, is_mafia: name === "Bo", real_name: "private" })),
  }),
  "public_manager_chat.txt": `[23:58:00] Game-Manager: Now it's Daytime for 2 minutes.
[00:00:10] Game-Manager: Ann was voted out. Their role was bystander
[00:00:10] Game-Manager: Now it's Nighttime for 1 minutes.
[00:00:10] Game-Manager: Cy was voted out. Their role was bystander
[00:00:10] Game-Manager: Now it's Daytime for 2 minutes.
[00:02:20] Game-Manager: Di was voted out. Their role was bystander
`,
  "public_daytime_chat.txt": `[23:58:00] Ann: note: Bo voted for Cy last time
[00:00:00] Game-Manager: Daytime has ended, now it's time to vote!
[00:00:05] Game-Manager: Cy voted for Ann
[00:00:10] Game-Manager: Bo voted for Ann
[00:00:01] Di: too late
[00:02:10] Game-Manager: Daytime has ended, now it's time to vote!
[00:02:20] Game-Manager: Bo voted for Di
`,
  "public_nighttime_chat.txt": `[00:00:10] Bo: alone in the dark
[00:00:10] Game-Manager: Nighttime has ended, now it's time to vote!
[00:00:10] Game-Manager: Bo voted for Cy
`,
  "who_wins.txt": "Mafia wins!",
};

export function avalon(...ending) {
  const roles = ["merlin", "servant-1", "assassin"];
  const messages = [
    ["system", "player-1 proposed a party: player-1, player-3"],
    ["player-3", "party vote outcome: player-1: no. thus evil wins!"],
    ["system", "party vote outcome: player-1: yes, player-2: no, player-3: no"],
    ["system", "vote failed!"],
    ["system", "Automatic party proposal: player-1, player-2"],
    ["system", "Party Vote Outcome: player-1: Yes, player-2: Yes, player-3: No"],
    ["system", "Vote Succeeded! Initiating Quest Vote!"],
    ["system", "Quest Succeeded!"],
    ...ending.map((last) => (typeof last === "string" ? ["system", last] : ["system", last.msg, last])),
  ];
  return {
    users: Object.fromEntries(roles.map((role, index) => [index + 1, { name: `player-${index + 1}`, role }])),
    messages: Object.fromEntries(
      messages.map(([player, msg, more], index) => [index + 1, { player, msg, quest: 1, ...more }]),
    ),
  };
}
