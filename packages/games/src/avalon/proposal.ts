import { chance, choice, record, type Seat } from "@ceteris/engine";
import { doNext, type Rule, task, told } from "../common/agenda";
import { countVotes } from "../common/ballot";
import { groupChoice, groupsOf, membersOf } from "../common/groups";
import { askEach, chosen } from "../common/seats";
import { freeTurn, talkRule } from "../common/talk";
import { PROPOSALS_PER_QUEST, questsOf } from "./options";
import { finish, fromLeader, questDue, type State } from "./table";

export const nextProposal: Rule<State> = {
  phase: "talk",
  resolve({ state, emit }): void {
    state.round += 1;
    const order = fromLeader(state);
    const leader = order[0] as Seat;
    const [quest, attempt, { size }] = [state.quests.length + 1, state.rejections + 1, questDue(state)];
    const text = `Quest ${quest} needs a team of ${size}. ${leader} leads, for attempt ${attempt} of ${PROPOSALS_PER_QUEST}.`;
    emit("all", text, told("leader", { seat: leader, quest, attempt }));
    const turns = Array.from({ length: state.options.talkRounds }, () => order).flat();
    doNext(state, ...turns.map((seat) => task("talk", seat)), task("propose", leader), task("nextProposal"));
  },
};

export const talk = talkRule<State>("talk", (_, seat) =>
  freeTurn(seat, "It is your turn to speak, before the leader proposes a team.", { forkable: true }),
);

export const propose: Rule<State> = {
  phase: "proposal",
  decisions(state, { seats }) {
    const { players } = state.options;
    const { size } = questDue(state);
    const sizes = [...new Set(questsOf(state.options).map((quest) => quest.size))];
    const ever = sizes.flatMap((each) => groupsOf(players, each));
    const form = record({ team: groupChoice(groupsOf(players, size), ever) });
    const question = `As leader, propose a team of ${size}, with its seats in rising order.`;
    return seats.map((seat) => ({ seat, kind: "propose", question, form }));
  },
  resolve({ state, emit }, { seats }, moves): void {
    const seat = seats[0] as Seat;
    const answer = chosen(moves, seat, "team");
    const legal = groupsOf(state.options.players, questDue(state).size);
    const team = answer ? membersOf(answer) : [...chance(state.seed, state.round, "default team").pick(legal)];
    emit("all", `${seat} proposes ${team.join(", ")}.`, told("proposal", { seat, team, byDefault: !answer }));
    const unopposed = state.options.fifthTeamGoes && state.rejections === PROPOSALS_PER_QUEST - 1;
    if (unopposed) emit("all", "It is the fifth team, and goes with no vote.", told("verdict", { approved: true }));
    doNext(state, task(unopposed ? "quest" : "vote", ...team));
  },
};

export const vote: Rule<State> = {
  phase: "vote",
  decisions: (state, { seats: team }) =>
    askEach(state.seats, "team_vote", `Vote on sending ${team.join(", ")}.`, () => ({
      vote: choice("vote", ["approve", "reject"]),
    })),
  resolve(table, { seats: team }, moves): void {
    const { state, emit } = table;
    const totals = countVotes(emit, { name: "team", field: "vote", wording: (vote) => `to ${vote}` }, moves);
    const [yes = 0, no = 0] = [totals.get("approve"), totals.get("reject")];
    const approved = yes > no || (yes === no && state.options.tieApproves);
    const text = `The team is ${approved ? "approved" : "rejected"}, with ${yes} for and ${no} against.`;
    emit("all", text, told("verdict", { approved }));
    if (approved) doNext(state, task("quest", ...team));
    else state.rejections += 1;
    if (state.rejections === PROPOSALS_PER_QUEST) finish(table, "evil", "Five teams in a row were rejected");
  },
};
