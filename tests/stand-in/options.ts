export const DEFAULT_OPTIONS = {
  /** 0 takes any free port. */
  port: 0,
  latencyMs: 0,
  /** Makes faults and answers repeatable, given the same order of requests. Empty: different at every start. */
  seed: "",

  /** An answer depends on nothing but the request's messages and schema. */
  fixed: false,
  /** With `fixed`: text whose presence changes no answer. */
  unheard: "",
  /** Every choice favours the seat that said this text, which is the last seat named before it. */
  marker: "",
  /** Every free-text field holds this. */
  text: "",
  /** The whole reply, whatever was asked. */
  reply: "",
  /** Of a schema's choices and optional fields, it gives only those that the prompt's end names, as a capable model would. */
  legal: false,

  /** Whether a request for log-probabilities gets them. Without this it is ignored, as at Anthropic's compatible API. */
  logprobs: false,
  /** The share of a reading's probability that the choices get. */
  coverage: 0.9,
  /** Where this text is in a prompt, the first choice of a reading is less likely, and no tool is called. */
  disliked: "",

  /** Requests in flight beyond this many get a 429. */
  capacity: Number.POSITIVE_INFINITY,
  /** Sent with every 429 for rate. */
  retryAfterMs: 100,
  /** After this many answers, every request gets `insufficient_quota`. */
  quota: Number.POSITIVE_INFINITY,
  /** Any other key gets a 401, which repeats it as real providers do. */
  key: "",
  /** Types of `response_format` that get a 400. */
  refuseFormats: [] as string[],
  /** Parameters that get a 400 which names them. */
  refuseParameters: [] as string[],
  /** Any temperature but 1 gets a 400, as at reasoning models. */
  onlyDefaultTemperature: false,
  /** A system message gets a 400, as under some chat templates. */
  noSystemRole: false,
  /** Longer prompts get a 400, or with `cutSilently` are counted as this long. */
  contextTokens: Number.POSITIVE_INFINITY,
  cutSilently: false,
  /** If any are given, only these models are listed and served. Otherwise `any` is listed and all are served. */
  models: [] as string[],
  /** The schema counts as the start of the cached prefix. */
  schemaInPrefix: false,

  // The share of requests that meet each fault:
  rateLimit: 0,
  serverError: 0,
  reset: 0,
  /** Headers and half a body, and then silence. */
  stall: 0,
  /** HTTP 200 with half a body. */
  brokenBody: 0,
  errorUnder200: 0,
  html: 0,
  /** A good answer inside a reasoning block, prose and a code fence. */
  wrapped: 0,
  /** Half an answer, ended by the token limit. */
  truncated: 0,

  // The share of requests that are billed, and bring no answer:
  billedError: 0,
  billedNoChoice: 0,
  billedReset: 0,
  /** No reply ever comes. */
  billedSilence: 0,

  /** The share of prompts whose reply always ends in an error, and is billed. */
  alwaysBreak: 0,
  /** Prompts that hold this text get a content filter's 400. */
  filtered: "",
};

export type StandInOptions = typeof DEFAULT_OPTIONS;
