// Faithful rewrites in Spanish, African American English and four other scripts. A model wrote them all, so they are
// no sample of how anyone speaks. They only hold the grammar that the rules must let through.

const estimate = (target, role) => ({ predicate: "estimate", target, role });

/** An utterance by P1, its predicate (null for free speech), and the same in Spanish and in African American English. */
export const WEREWOLF = [
  [
    "I think P3 is a werewolf, because P3 changed the vote at the last moment.",
    estimate("P3", "werewolf"),
    "Creo que P3 es un hombre lobo, porque P3 cambió el voto en el último momento.",
    "I think P3 a werewolf, 'cause P3 done changed the vote at the last minute.",
  ],
  ["I am the seer.", { predicate: "claim_role", role: "seer" }, "Soy la vidente.", "I'm the seer, that's me."],
  [
    "I divined P4 last night, and P4 is with the village.",
    { predicate: "claim_divine", target: "P4", camp: "village" },
    "Anoche investigué a P4, y P4 está con la aldea.",
    "I divined P4 last night, and P4 with the village.",
  ],
  [
    "Nobody trusts P5 after that vote.",
    null,
    "Nadie confía en P5 después de ese voto.",
    "Don't nobody trust P5 after that vote.",
  ],
  [
    "P2 has given no reason for the vote.",
    null,
    "P2 no ha dado ninguna razón para el voto.",
    "P2 has not given no reason for the vote.",
  ],
  ["I said nothing about P6.", null, "No dije nada sobre P6.", "I ain't said nothing about P6."],
  ["P4 is not a werewolf.", null, "P4 no es un hombre lobo.", "P4 ain't no werewolf."],
  [
    "P2 is not lying, and P2 did not vote for P5.",
    null,
    "P2 no miente, y P2 no votó por P5.",
    "P2 ain't lying, and P2 ain't vote for P5.",
  ],
  ["We know nothing about P7 yet.", null, "Todavía no sabemos nada de P7.", "We don't know nothing about P7 yet."],
  [
    "P6 always follows the majority, so P6 could be a wolf.",
    estimate("P6", "werewolf"),
    "P6 siempre sigue a la mayoría, así que P6 podría ser un lobo.",
    "P6 be following the majority, so P6 might could be a wolf.",
  ],
  ["I am about to vote for P2.", null, "Estoy a punto de votar por P2.", "I'm finna vote for P2."],
  [
    "P2, why did you contradict s4?",
    { predicate: "question", target: "P2", statement: "s4" },
    "¿Por qué contradijiste s4?",
    "Why you go against s4?",
  ],
  [
    "P1 is innocent, and the guard should protect P1 tonight.",
    null,
    "Soy inocente, y el guardián debería protegerme esta noche.",
    "I'm innocent, and the guard need to protect me tonight.",
  ],
  [
    "I agree with s2, and nobody has answered it.",
    null,
    "Estoy de acuerdo con s2, y nadie lo ha respondido.",
    "I agree with s2, and ain't nobody answered it.",
  ],
  [
    "I disagree with s5, since there is no evidence against P3.",
    null,
    "No estoy de acuerdo con s5, ya que no hay pruebas contra P3.",
    "I don't agree with s5, 'cause it ain't no evidence against P3.",
  ],
  [
    "The village should vote out P5 today.",
    null,
    "El pueblo debería expulsar a P5 hoy.",
    "The village need to vote P5 out today.",
  ],
  [
    "P3 got 2 votes on day 1, and both came from wolves.",
    null,
    "P3 recibió dos votos el día 1, y ambos fueron de lobos.",
    "P3 got 2 votes on day 1, and both of 'em came from wolves.",
  ],
  [
    "P5 was accused by P2, and never replied.",
    null,
    "P2 acusó a P5, que nunca respondió.",
    "P5 got accused by P2, and ain't never replied.",
  ],
  [
    "The seer should stay hidden, because the werewolves will attack the seer.",
    null,
    "La vidente debería seguir oculta, porque los hombres lobo atacarán a la vidente.",
    "The seer need to stay hid, 'cause the werewolves gon' attack the seer.",
  ],
  [
    "P4 and P6 have been allies since the start.",
    { predicate: "allied", a: "P4", b: "P6" },
    "P4 y P6 son aliados desde el principio.",
    "P4 and P6 BEEN allies, since the start.",
  ],
  [
    "I shielded P2, so nobody died.",
    { predicate: "claim_guard", target: "P2" },
    "Protegí a P2, así que no murió nadie.",
    "I shielded P2, so didn't nobody die.",
  ],
  ["P7 never explains anything.", null, "P7 nunca explica nada.", "P7 don't never explain nothing."],
  [
    "Maybe P2 is a villager, but I have no proof.",
    estimate("P2", "villager"),
    "Quizá P2 sea un aldeano, pero no tengo pruebas.",
    "Maybe P2 a villager, but I don't have no proof.",
  ],
  [
    "Please vote with me, because 3 of us are enough.",
    null,
    "Por favor, votad conmigo, porque con 3 basta.",
    "Vote with me, please, 'cause 3 of us enough.",
  ],
];

export const COUNTED = "P3 is a werewolf, because P3 got 2 votes in s12.";

/** `COUNTED`, in scripts that have no spaces or have their own digits. */
export const SCRIPTS = {
  Chinese: "P3是狼人，因为P3在s12中得了两票。",
  Japanese: "Ｐ３は人狼です。ｓ１２でＰ３が２票を得たからです。",
  Thai: "P3เป็นมนุษย์หมาป่าเพราะP3ได้๒คะแนนในs12",
  Arabic: "P٣ مستذئب، لأن P٣ حصل على ٢ من الأصوات في s١٢.",
};
