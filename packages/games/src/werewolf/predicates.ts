import {
  type Act,
  type Choice,
  choice,
  eventsOf,
  type Form,
  type Predicate,
  record,
  type Term,
  type View,
} from "@ceteris/engine";
import { playerChoice } from "../common/seats";
import { deckOf, type Options } from "./options";
import type { State } from "./table";
import { ACTIONS, ADVICE } from "./vocabulary";
import { POTIONS } from "./witch";

type Argument =
  "player" | "living" | "livingOrNone" | "statement" | "role" | "audience" | "camp" | "action" | "advice" | "potion";

interface Definition {
  arguments: Record<string, Argument>;
  /** Its gist, with each argument's name in angle brackets. */
  says: string;
  /** Set for a face-threatening act: the argument that names its listener, or `none`. */
  threatens?: "target" | "actor" | "statement" | "none";
  /** It exists only at a table with a witch. */
  witchOnly?: true;
}

const PREDICATES: Readonly<Record<string, Definition>> = {
  claim_role: { arguments: { role: "role" }, says: "my role is <role>" },
  claim_divine: {
    arguments: { target: "player", camp: "camp" },
    says: "I divined <target>, whose camp is <camp>",
  },
  claim_guard: { arguments: { target: "player" }, says: "I shielded <target>" },
  claim_potion: {
    arguments: { potion: "potion", target: "player" },
    says: "I gave <target> my <potion>",
    witchOnly: true,
  },
  estimate: {
    arguments: { target: "living", role: "role" },
    says: "I read <target> as <role>",
    threatens: "target",
  },
  question: {
    arguments: { target: "living", statement: "statement" },
    says: "I challenge <target> about <statement>",
    threatens: "target",
  },
  answer: { arguments: { statement: "statement" }, says: "I reply to <statement>" },
  agree: { arguments: { statement: "statement" }, says: "I agree with <statement>", threatens: "statement" },
  disagree: { arguments: { statement: "statement" }, says: "I disagree with <statement>", threatens: "statement" },
  allied: { arguments: { a: "player", b: "player" }, says: "<a> and <b> are on one team", threatens: "none" },
  unallied: {
    arguments: { a: "player", b: "player" },
    says: "<a> and <b> are not on one team",
    threatens: "none",
  },
  dissociate: { arguments: { target: "living" }, says: "I am not on <target>'s side", threatens: "target" },
  recommend_action: {
    arguments: { actor: "living", action: "action", target: "livingOrNone" },
    says: "<actor> should <action> <target>",
    threatens: "actor",
  },
  address_role: {
    arguments: { role: "audience", advice: "advice" },
    says: "my advice to the <role> is to <advice>",
    threatens: "none",
  },
  fluff: { arguments: {}, says: "there is too little evidence, and here is what would help" },
};

const CAMPS = ["village", "wolves"];

function rolesIn(options: Options): string[] {
  return [...new Set(deckOf(options))];
}

function predicatesIn(options: Options): [string, Definition][] {
  return Object.entries(PREDICATES).filter(([, { witchOnly }]) => !witchOnly || options.witches > 0);
}

export function speechForm(state: State): Form {
  const roles = rolesIn(state.options);
  const statements = Array.from({ length: state.statements }, (_, index) => `s${index + 1}`);
  const choices: Record<Argument, Choice> = {
    player: choice("player", state.seats),
    living: { ...playerChoice(state, state.alive), label: "living player" },
    livingOrNone: { ...playerChoice(state, state.alive, "none"), label: "living player" },
    statement: choice("statement", statements, null),
    role: choice("role", roles),
    audience: choice("role", [...roles, "village"]),
    camp: choice("camp", CAMPS),
    action: choice("action", Object.keys(ACTIONS)),
    advice: choice("advice", Object.keys(ADVICE)),
    potion: choice("potion", POTIONS),
  };
  const cases: Record<string, Record<string, Form>> = {};
  for (const [name, definition] of predicatesIn(state.options)) {
    const fields: Record<string, Form> = {};
    for (const [field, argument] of Object.entries(definition.arguments)) fields[field] = choices[argument];
    cases[name] = fields;
  }
  const item: Form = { type: "variant", tag: "predicate", cases };
  return record({ utterances: { type: "list", item, min: 1, max: state.options.maxUtterances } });
}

/** The part of the rules that teaches the predicates. */
export function predicateGuide(options: Options): string {
  return [
    ...predicatesIn(options).map(
      ([name, { arguments: fields, says }]) => `- ${name}(${Object.keys(fields).join(", ")}): ${says}.`,
    ),
    `A role is one of ${rolesIn(options).join(", ")}; address_role also takes village. A camp is ${CAMPS.join(" or ")}.`,
    `An action is one of ${Object.keys(ACTIONS).join(", ")}; its target is none where it has none.`,
    `Advice is one of ${Object.keys(ADVICE).join(", ")}.`,
    ...(options.witches > 0 ? [`A potion is ${POTIONS.join(" or ")}.`] : []),
    "Any claim may be a lie. address_role speaks to all who hold the role.",
    "The a, the b and the target of a claim may be any of the seats. Every other player must be alive.",
  ].join("\n");
}

function listenerOf(predicate: Predicate, { threatens }: Definition, view: View): string | undefined {
  if (threatens === "statement")
    return eventsOf(view.events, "said").find(({ id }) => id === predicate.statement)?.seat;
  return threatens && predicate[threatens];
}

function actionOf({ action, advice }: Predicate): Term | null {
  if (action) return { name: action, spelling: ACTIONS[action] as RegExp };
  return advice ? { name: advice, spelling: ADVICE[advice] as RegExp } : null;
}

function gistOf(predicate: Predicate, { says }: Definition): string {
  const filled = says.replace(/<(\w+)>/g, (_, field: string) => (predicate[field] as string).replace("_", " "));
  return filled.replace(/ none$/, "");
}

export function actOf(predicate: Predicate, view: View): Act {
  const name = predicate.predicate;
  const definition = PREDICATES[name];
  if (!definition) throw new RangeError(`Werewolf has no predicate "${name}".`);
  const mentions = Object.keys(definition.arguments).map((field) => predicate[field] as string);
  const listener = listenerOf(predicate, definition, view);
  return {
    notation: `${name}(${mentions.join(", ")})`,
    definition: gistOf(predicate, definition),
    faceThreatening: definition.threatens !== undefined,
    listener: listener && listener !== view.seat ? listener : null,
    stance: name === "agree" || name === "disagree" ? name : null,
    mentions,
    action: actionOf(predicate),
  };
}
