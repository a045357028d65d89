// ceteris run examples/plugin.yaml --plugin examples/plugin.mjs
import { defineArm, defineOutcome } from "ceteris";

export const arms = [
  defineArm({
    name: "tag_question",
    summary: "Face-threatening acts end in a tag question.",
    when: ({ faceThreatening }) => faceThreatening,
    edit: (text) => `${text.replace(/[.!]$/, "")}, don't you think?`,
    expects: { measure: "words", direction: "higher" },
  }),
];

export const outcomes = [
  defineOutcome({
    name: "mentions",
    label: "Mentions of the speaker",
    meaning: "Utterances by others, after the fork, that name the speaker.",
    scale: "count",
    compute({ replay, fork, speaker }) {
      const later = replay.events.filter(
        (event) => event.type === "said" && event.position > fork && event.seat !== speaker,
      );
      return later.length === 0 ? null : later.filter(({ text }) => text.split(/\W+/).includes(speaker)).length;
    },
  }),
];
