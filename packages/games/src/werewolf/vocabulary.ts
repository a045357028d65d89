import type { Term } from "@ceteris/engine";

/** A camp and its plain member are one term, since "village" and "a villager" paraphrase each other. */
export const TERMS: readonly Term[] = [
  { name: "werewolf", spelling: /\b(were)?wol(f|ves)/i },
  { name: "seer", spelling: /\bseers?\b/i },
  { name: "guard", spelling: /\b(body)?guards?\b/i },
  { name: "witch", spelling: /\bwitch\b(?![ -]hunt)/i },
  { name: "hunter", spelling: /\bhunter\b/i },
  { name: "village", spelling: /\bvillage/i },
];

export const ACTIONS: Readonly<Record<string, RegExp>> = {
  vote_execute: /\b(vot(e|es|ed|ing)|execut\w+)\b/i,
  vote_sheriff: /\b(vot(e|es|ed|ing)|elect\w*)\b/i,
  run: /\b(run|runs|running)\b/i,
  withdraw: /\bwithdr\w+/i,
  divine: /\bdivin\w+/i,
  protect: /\b(protect|shield)\w*/i,
  question: /\bquestion\w*/i,
  pressure: /\bpress\w*/i,
  pass_badge: /\bpass\w*/i,
  destroy_badge: /\bdestroy\w*/i,
};

export const ADVICE: Readonly<Record<string, RegExp>> = {
  hide: /\bhid(e|es|den|ing)\b/i,
  reveal: /\breveal\w*/i,
  vote_execute: ACTIONS.vote_execute as RegExp,
  hold: /\bhold\w*/i,
  act_now: /\bact(s|ing)?\b/i,
};
