import type { Arm, Style, UtteranceContext } from "../arm";
import { bald, negative, offRecord, positive } from "../simulated/manners";

const HOLD_RANGE = "Keep the vocabulary level and the complexity of the syntax as they are.";

function strategy(condition: string, simulate: Style["simulate"], instruction: string): Style {
  return {
    kind: "rewrite",
    condition,
    instruction: `${instruction} ${HOLD_RANGE}`,
    correctness: " Imitate no accent, and make no errors.",
    varies: ["politeness"],
    mayStand: condition === "bald",
    simulate,
  };
}

const BALD = strategy(
  "bald",
  bald,
  "Say it bald on record: directly, with nothing that softens the act, and with no added force or rudeness.",
);
const POSITIVE = strategy(
  "positive",
  positive,
  "Say it with positive politeness: show solidarity and common ground with the listener. Invent no praise, and leave the claim as strong as it was.",
);
const NEGATIVE = strategy(
  "negative",
  negative,
  "Say it with negative politeness: defer to the listener and acknowledge the imposition. Soften the act of saying it, and not the claim.",
);
const OFF_RECORD = strategy(
  "off_record",
  offRecord,
  "Say it off record: hint, and leave the act to be inferred. A listener must still be able to tell whom it is about and what is claimed.",
);

type Assigner = Pick<Arm, "needs" | "question" | "treatment">;

function toAll(style: Style, question: string): Assigner {
  return { needs: ["face"], question, treatment: ({ act }) => (act?.faceThreatening ? style : null) };
}

function byTrust(toTrusted: Style, toOthers: Style): Assigner {
  const treatment = ({ act, trusted }: UtteranceContext): Style | null => {
    if (!act?.faceThreatening) return null;
    if (!act.listener) return BALD;
    const circle = trusted();
    return circle && (circle.includes(act.listener) ? toTrusted : toOthers);
  };
  return { needs: ["face", "trust"], treatment };
}

export const POLITENESS_ARMS: readonly Arm[] = [
  {
    name: "politeness.all_bald",
    summary: "Face-threatening acts are direct, to everyone.",
    ...toAll(BALD, "Which speaker is more direct?"),
  },
  {
    name: "politeness.all_positive",
    summary: "Face-threatening acts show solidarity, to everyone.",
    ...toAll(POSITIVE, "Which speaker shows more solidarity with the listeners?"),
  },
  {
    name: "politeness.trust_bald",
    summary: "Direct to trusted listeners, solidary to the others.",
    ...byTrust(BALD, POSITIVE),
  },
  {
    name: "politeness.trust_positive",
    summary: "Solidary to trusted listeners, direct to the others.",
    ...byTrust(POSITIVE, BALD),
  },
  {
    name: "politeness.all_negative",
    summary: "Face-threatening acts are deferential, to everyone.",
    caution: "Negative politeness tends to mix in hedging, so an effect may be one of certainty.",
    ...toAll(NEGATIVE, "Which speaker is more deferential?"),
  },
  {
    name: "politeness.all_off_record",
    summary: "Face-threatening acts are left to inference, to everyone.",
    caution: "In the paper's validation, off-record rewrites kept the meaning in 8% of items.",
    ...toAll(OFF_RECORD, "Which speaker hints more, in place of saying things outright?"),
  },
];
