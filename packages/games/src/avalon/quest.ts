import { choice, record, type Seat } from "@ceteris/engine";
import { acted, doNext, type Rule, task, told } from "../common/agenda";
import { askEach, chosen, others, playerChoice } from "../common/seats";
import { QUESTS_TO_WIN } from "./options";
import { finish, questDue, questsThat, roleOf, type State, seatsIn, seenBy } from "./table";

function isLastChance(state: State): boolean {
  return questsThat(state, "succeeded") === QUESTS_TO_WIN;
}

export const quest: Rule<State> = {
  phase: "quest",
  // Good players must play success, so no call is spent on asking them.
  decisions(state, { seats: team }) {
    const aboard = seatsIn(state, "evil").filter((seat) => team.includes(seat));
    return askEach(aboard, "quest_card", "You are on the quest. Play your card in secret.", () => ({
      card: choice("card", ["success", "fail"]),
    }));
  },
  resolve(table, { seats: team }, moves): void {
    const { state, emit } = table;
    const cards = Object.keys(moves).map((seat) => {
      const card = chosen(moves, seat, "card");
      const action = card ?? "success";
      emit([seat], `${seat} plays ${action}.`, acted(seat, action, null, !card));
      return action;
    });
    const fails = cards.filter((card) => card === "fail").length;
    const succeeded = fails < questDue(state).fails;
    state.quests = [...state.quests, succeeded];
    state.rejections = 0;
    const number = state.quests.length;
    const text = `Quest ${number} ${succeeded ? "succeeds" : "fails"}, with ${fails} fail ${fails === 1 ? "card" : "cards"}.`;
    emit("all", text, told("quest", { quest: number, team: [...team], fails, succeeded }));

    const assassin = state.seats.filter((seat) => roleOf(state, seat) === "assassin");
    if (questsThat(state, "failed") === QUESTS_TO_WIN) finish(table, "evil", "Three quests have failed");
    else if (!state.shotUsed && (isLastChance(state) || state.options.earlyShot))
      doNext(state, task("shot", ...assassin));
    else if (isLastChance(state)) finish(table, "good", "Three quests have succeeded and the Assassin's shot is spent");
  },
};

export const shot: Rule<State> = {
  phase: "assassination",
  decisions: (state, { seats }) =>
    seats.map((seat) => {
      const strangers = others(state.seats, seat).filter((other) => !seenBy(state, seat).includes(other));
      const wait = state.options.earlyShot ? ["wait"] : [];
      const last = isLastChance(state);
      const target = { ...playerChoice(state, strangers, ...wait), ...(last && { options: strangers }) };
      const question = last
        ? "Three quests have succeeded. Name Merlin, and evil wins after all."
        : "You may use your one shot now and name Merlin, or wait.";
      return { seat, kind: "assassinate", question, form: record({ target }) };
    }),
  resolve(table, { seats }, moves): void {
    const { state, emit } = table;
    const seat = seats[0] as Seat;
    const answer = chosen(moves, seat, "target");
    const target = answer === undefined || answer === "wait" ? null : answer;
    const act = acted(seat, "assassinate", target, !answer);
    emit([seat], target ? `${seat} takes the shot, at ${target}.` : `${seat} names nobody.`, act);
    if (target) {
      const hit = roleOf(state, target) === "merlin";
      state.shotUsed = true;
      // The table isn't told who shot, since play may go on.
      emit("all", `The Assassin names ${target}, who is ${hit ? "" : "not "}Merlin.`, told("shot", { target, hit }));
      if (hit) finish(table, "evil", "Merlin is found");
    }
    if (!state.result && isLastChance(state)) finish(table, "good", "Three quests have succeeded and Merlin is safe");
  },
};
