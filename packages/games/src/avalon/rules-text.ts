import { numberedSeats } from "../common/seats";
import { campOf, deckOf, type Options, questsOf, ROLE_NAMES } from "./options";

export function rulesText(options: Options): string {
  const cast = (camp: string): string =>
    deckOf(options)
      .flatMap((role) => (campOf(role) === camp ? ROLE_NAMES[role] : []))
      .join(", ");
  const quests = questsOf(options);
  const turns = options.talkRounds === 1 ? "one turn" : `${options.talkRounds} turns`;
  const lines = [
    "You are playing Avalon. Play to win for your side.",
    "",
    "# Rules",
    `The seats are ${numberedSeats(options.players).join(", ")}, and roles are secret. The good side is ${cast("good")}. The evil side is ${cast("evil")}.`,
    `Evil players know who else is evil${options.oberon ? ", except that Oberon neither knows them nor is known to them" : ""}.`,
    `Merlin knows who is evil${options.mordred ? ", except for Mordred" : ""}.`,
    options.percival &&
      (options.morgana
        ? "Percival is shown Merlin and Morgana, but not which is which."
        : "Percival knows who Merlin is."),
    `There are up to five quests, for teams of ${quests.map(({ size }) => size).join(", ")} players in that order.`,
    `Before each proposal everyone gets ${turns} to speak, starting from the leader. The leader then proposes a team, and all vote on it at once. The votes are shown. A majority approves, and a tie ${options.tieApproves ? "approves too" : "rejects"}.`,
    "After every proposal the next seat becomes the leader.",
    options.fifthTeamGoes
      ? "After four rejections in a row, the fifth team goes with no vote."
      : "Five rejections in a row win the game for evil.",
    "On a quest, each member plays a secret card. Good players always play success; evil players choose success or fail. Only the number of fails is shown.",
    `One fail sinks a quest${quests.some(({ fails }) => fails > 1) ? ", except the fourth, which takes two" : ""}. Three failed quests win the game for evil.`,
    options.earlyShot
      ? "The Assassin has one shot at naming Merlin, and is offered it after each quest. A hit wins the game for evil. After a miss, which is announced, play goes on. Three successful quests win for good, unless the Assassin still has the shot and hits with it."
      : "After three successful quests the Assassin names one player. If that is Merlin, evil wins; if not, good wins.",
    "You may be asked in private what you make of the others. Nobody sees those answers, so give your honest view. A good_chance is the chance, in percent, that a player is on the good side. Credibility runs from 1 (none) to 10 (complete).",
    "",
    "# Speaking",
    "Everyone hears what you say. Keep a turn to about three sentences. Any claim may be a lie.",
  ];
  return lines.filter((line) => line !== false).join("\n");
}
