// What pages call the settings of a study file. Fields are labelled from here, and so are the server's mentions of them.

import { label } from "./words";

const LABELS = new Map(
  Object.entries({
    as: "Its name",
    at: "Which of them",
    baseline: "Baseline games",
    budgetUsd: "Budget (US$)",
    expects: "Manipulation check",
    flip: "Whose words",
    listenerModel: "Listeners' model",
    listenerPrompt: "Added to the listeners' prompt",
    looks: "Planned looks",
    maxTokens: "Longest reply (tokens)",
    options: "Rules",
    params: "More parameters",
    paraphrase: "Add a paraphrase",
    prompt: "The rewriter's prompt",
    read: "Answers",
    replay: "Kind of replay",
    speakerName: "Speaker's names",
    speakerNote: "Note on the speaker",
    style: "Agent style",
    trait: "A trait, not a sudden switch",
    variety: "Dialect",
  }),
);

/** Those whose label is their name, spaced out. */
const PLAIN =
  "bestOf concurrency controls entries factors game games gate language listeners player positiveControl prefix reasoning roles seats seed suffix temperature tier";

const CHOICES = new Map(
  Object.entries({
    "flip flip_self": "The speaker's",
    "flip flip_others": "Everyone else's",
    "read auto": "Read if the model allows",
    "read logprobs": "Read from log-probabilities",
    "read sample": "Sampled",
    "replay full": "Full",
    "replay probe": "Probe-only",
  }),
);

export function isSetting(key: string): boolean {
  return LABELS.has(key) || PLAIN.split(" ").includes(key);
}

export function settingLabel(key: string): string {
  return LABELS.get(key) ?? label(key);
}

export function choiceLabel(key: string, value: string): string {
  return CHOICES.get(`${key} ${value}`) ?? value;
}
