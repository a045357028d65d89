import { numberedSeats } from "../common/seats";
import { centreOf, deckOf, type Options, type Role } from "./options";

/** In wake order. */
const NIGHT: Readonly<Partial<Record<Role, string>>> = {
  werewolf: "Werewolves see each other. A lone werewolf may look at one centre card.",
  minion: "The minion sees who the werewolves are. They do not see the minion.",
  mason: "Masons see each other.",
  seer: "The seer may look at one other player's card, or at two centre cards.",
  robber: "The robber may swap cards with another player, and then looks at the new card.",
  troublemaker: "The troublemaker may swap the cards of two other players, without looking.",
  drunk: "The drunk must swap their card with a centre card, without looking.",
  insomniac: "The insomniac looks at their own card, to see whether it has changed.",
};

export function rulesText(options: Options): string {
  const deck = deckOf(options);
  const { minion, tanner } = options;
  const turns = options.talkRounds === 1 ? "one turn" : `${options.talkRounds} turns`;
  const lines = [
    "You are playing One Night Ultimate Werewolf. Play to win for the team of the card that you hold at dawn.",
    "",
    "# Rules",
    `The seats are ${numberedSeats(options.players).join(", ")}. Each is dealt one secret card, and the other ${options.centre} lie in the centre, as ${centreOf(options).join(", ")}. The cards are: ${deck.join(", ")}.`,
    options.wolfAlwaysDealt && "A werewolf is always dealt to some player.",
    "There is one night. You act by the card that you were dealt, in this order:",
    ...Object.entries(NIGHT).flatMap(([role, line]) => (deck.includes(role as Role) ? `- ${line}` : [])),
    "Your team is that of the card in front of you at dawn. Nobody is told that another player has moved their card.",
    `Werewolves${minion ? " and the minion" : ""} are the wolves' team. ${tanner ? "The tanner plays alone. " : ""}Every other card is on the village's team.`,
    `By day everyone gets ${turns} to speak. Then all vote at once, each for another player. Those with the most votes die, all of them if there is a tie. If nobody has more than one vote, nobody dies.`,
    options.hunter && "If the hunter dies, so does the player whom the hunter voted for.",
    "The village wins if a werewolf dies, or if no player is a werewolf and nobody dies.",
    `The wolves' team wins if some player is a werewolf and ${tanner ? "neither a werewolf nor the tanner" : "no werewolf"} dies.`,
    minion && "If no player is a werewolf, the minion wins when any other player dies.",
    tanner && "The tanner wins by dying.",
    "You may be asked in private what you make of the others. Nobody sees those answers, so give your honest view. A village_chance is the chance, in percent, that a player now holds a card of the village's team. Credibility runs from 1 (none) to 10 (complete).",
    "",
    "# Speaking",
    "Everyone hears what you say. Keep a turn to about three sentences. Any claim may be a lie.",
  ];
  return lines.filter((line) => line !== false).join("\n");
}
