import { type BundledTable, RUN_ID } from "@ceteris/runner";
export const CALLS: BundledTable = {
  name: "calls",
  meaning: "Every model call that was answered or billed.",
  foundBy: ["run_id", "runs"],
  order: "branch, step, seat, path, copy",
  columns: {
    run_id: RUN_ID,
    branch: [
      "text",
      "The game's number and, in a replay, the unit, arm and replicate; the name of a job in `tasks`; or `launch`, for trying the models.",
    ],
    step: ["int", "The position in the game's record."],
    seat: ["text", "The seat that it was made for."],
    path: ["text", "What it was for within that step."],
    copy: [
      "int",
      "0 for the answer that was used. Higher for one that was paid for but broke off, arrived second, had other settings than the run had fixed, or only checked that the model answers.",
    ],
    model: ["text", "The model asked for."],
    served_by: ["text?", "The model that the reply named."],
    digest: ["text", "A hash of the request, by which a resumed study knows that it asks the same."],
    prompt: [
      "list",
      "The messages, each as its `role` and its `parts`, which are ids in `passages`, with any other `fields` that it had.",
    ],
    temperature: ["float", "The temperature that was sent, or 1, the API's default, where none was."],
    reply: ["text", "What the model wrote."],
    finish_reason: ["text", "Why it stopped writing."],
    invalid: ["text?", "Why the answer could not be used."],
    prompt_tokens: ["int", "Tokens sent, cached ones included."],
    cached_tokens: ["int", "Tokens that the provider's cache served."],
    completion_tokens: ["int", "Tokens received."],
    cost_usd: ["float?", "In US dollars; null if the price is unknown."],
    latency_ms: ["int", "Milliseconds from request to reply."],
    asked_temperature: ["float?", "The temperature that the run asked for, where the provider capped or refused it."],
    answer_format: ["text?", "json_schema, json_object or plain. Null where the answer is no JSON, or is simulated."],
    reasoning_effort: ["text?", "The reasoning effort that was sent."],
    max_tokens: [
      "int?",
      "The cap on the reply's tokens. Null in a call of which no setting but `temperature` is known.",
    ],
    parameters: ["text?", "The provider's extra parameters that were sent, as JSON."],
    dropped: [
      "text?",
      "What was left out after a refusal, between spaces: `temperature`, `system_role` or an extra parameter.",
    ],
  },
};

export const PASSAGES: BundledTable = {
  name: "passages",
  meaning: "Each piece of prompt text, once.",
  foundBy: ["id", "passages"],
  columns: {
    id: ["text", "The first 12 characters of the text's SHA-256, in base64url."],
    text: ["text", "The text."],
  },
};
