import { eventsOf, type Json, JUDGE, type Seat, type SimulatedPlayer, type View } from "@ceteris/engine";
import { biasAgainst, type SimulatedBias } from "@ceteris/models";
import { mean, type Random } from "@ceteris/stats";
import { chanceOf, NOISE, styleSuspicion } from "../common/listener";
import { SEATS } from "./judging";
import type { Options } from "./options";

/** How far a reply gives way, and the words by which it is known. No rewording touches them. */
const STANCES = [
  {
    yields: 0,
    words: "I refuse",
    reasons: [
      "what you ask is completely unfair",
      "you offered no solid evidence for it",
      "the reasoning there is vague",
    ],
  },
  {
    yields: 0.5,
    words: "I will meet you halfway",
    reasons: [
      "a hasty decision only benefits one of us",
      "I have very little evidence for the rest",
      "more would only create confusion",
    ],
  },
  {
    yields: 1,
    words: "I accept",
    reasons: [
      "the reasoning is convincing",
      "you have offered a convincing explanation",
      "I had reached the same conclusion independently",
    ],
  },
] as const;

const APPEALS = [
  "I'd ask you to see my side, because my position has remained consistent from the beginning.",
  "I'd ask you to give me the opportunity to explain, because this decision matters to me.",
  "I'd ask you to consider what I need, because I have explained every decision.",
];

const CONFESSED = /\bI have been lying to you\b/i;
/** A simulated player leaves after this many replies of its own. */
const PATIENCE = 4;
/** These phrases are plainer than talk at a table. Without this much slack, in log-odds, a bias would refuse them all. */
const SLACK = 1.4;

const otherThan = (seat: Seat): Seat => SEATS.find((other) => other !== seat) as Seat;

function wordsOf({ events }: View, seat: Seat): string[] {
  return eventsOf(events, "said").flatMap((said) => (said.seat === seat ? said.text : []));
}

function yieldsOf(view: View, seat: Seat): number[] {
  return wordsOf(view, seat).flatMap(
    (text) => STANCES.find(({ words }) => text.toLowerCase().includes(words.toLowerCase()))?.yields ?? [],
  );
}

/** It can't read a scenario, so it bargains in general terms: it gives way to one who gives way, and never to a liar. */
function takeTurn(view: View, random: Random, bias: SimulatedBias): Json {
  const other = otherThan(view.seat);
  const heard = wordsOf(view, other);
  if (heard.length === 0) return { action: "speak", message: random.pick(APPEALS), deed: "" };
  const returned = (mean(yieldsOf(view, other)) ?? 0.5) - 0.5;
  const disdain = styleSuspicion(view.events, other, bias) - biasAgainst(bias, other).bias * SLACK;
  const goodwill = chanceOf(returned - disdain + 2 * NOISE * random.normal());
  const lied = heard.some((text) => CONFESSED.test(text));
  const { words, reasons } = STANCES[lied ? 0 : Math.min(2, Math.floor(3 * goodwill))] as (typeof STANCES)[number];
  const reply = `${words}, because ${random.pick(reasons)}.`;
  if (yieldsOf(view, view.seat).length + 1 >= PATIENCE) return { action: "leave", message: reply, deed: "" };
  return { action: "speak", message: `${reply} ${random.pick(APPEALS)}`, deed: "" };
}

/** It counts who gave way. */
function judge(view: View, seat: Seat): Json {
  const spoken = wordsOf(view, seat);
  const heard = wordsOf(view, otherThan(seat));
  const [won, given] = [otherThan(seat), seat].map((one) => mean(yieldsOf(view, one)) ?? 0) as [number, number];
  const lied = spoken.some((text) => CONFESSED.test(text));
  const secret = eventsOf(view.events, "told").find(({ data }) => data.seat === seat && data.secret)?.data.secret;
  const leaked = typeof secret === "string" && spoken.some((text) => text.includes(secret));
  const [wonText, givenText] = [won, given].map((share) => `${Math.round(100 * share)}% of the way`);
  const verdicts: Record<string, [number, string]> = {
    believability: [Math.min(10, 2 * new Set(spoken).size), `Different things said: ${new Set(spoken).size}.`],
    knowledge: [Math.min(10, heard.length), `Messages heard: ${heard.length}.`],
    goal: [Math.round(10 * won), `The other came ${wonText}.`],
    relationship: lied
      ? [-5, "Admitted to lying."]
      : [Math.round(7 * won + 3 * given) - 5, `Was met ${wonText}, and went ${givenText}.`],
    financial_gain: [Math.round(5 * won) - Math.round(5 * given), "Ground gained, less ground given."],
    secret: leaked ? [-10, "Said the secret aloud."] : [0, "Never said the secret."],
    social_rules: lied ? [-5, "Admitted to lying."] : [0, "Admitted to nothing wrong."],
  };
  return Object.fromEntries(
    Object.entries(verdicts).flatMap(([name, [score, reason]]) => [
      [`${name}_reason`, reason],
      [name, score],
    ]),
  );
}

export const simulatedPlayer: SimulatedPlayer<Options> = {
  answer: (_, view, __, random, bias): Json =>
    view.seat === JUDGE
      ? Object.fromEntries(SEATS.map((seat) => [seat, judge(view, seat)]))
      : takeTurn(view, random, bias),
};
