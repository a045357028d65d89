import { type PauseCause, PauseError } from "./errors";
import type { Failure, Fault } from "./failure";
import { isFromHub, providerOf, variableOf } from "./providers";

interface Names {
  model: string;
  provider: string;
  /** The variables that hold the provider's address and key. */
  address: string;
  key: string;
}

/** A cause that only the provider's message tells apart from others with the same fault. */
interface KnownCause {
  fault: Fault;
  words: RegExp;
  cause: PauseCause;
  advice(names: Names): string;
}

/** The first that matches is reported. */
const KNOWN_CAUSES: readonly KnownCause[] = [
  {
    fault: "refused",
    words: /system (role|message|prompt)|role.{0,20}\bsystem\b|developer instruction|roles must alternate/i,
    cause: "refused",
    advice: ({ model }) =>
      `${model} takes no system message. Serve it with a chat template that has one, or use another model, then resume.`,
  },
  {
    fault: "refused",
    words: /no endpoints found.{0,60}data policy/i,
    cause: "refused",
    advice: ({ model, provider }) =>
      `The account's privacy settings at ${provider} rule out every upstream of ${model}. Allow one, then resume.`,
  },
  {
    fault: "refused",
    words: /no endpoints found|no allowed providers/i,
    cause: "refused",
    advice: ({ model }) =>
      `No upstream of ${model} takes all that is sent, which is most often the temperature. Change its \`temperature\`, \`reasoning\` or \`params\`, then resume.`,
  },
  {
    fault: "refused",
    words: /service.?tier/i,
    cause: "refused",
    advice: ({ model }) => `${model} is not offered on this tier. Remove its \`tier\`, then resume.`,
  },
  {
    fault: "refused",
    words: /max_(completion_)?tokens.{0,80}(too large|at most|less than|maximum)/i,
    cause: "refused",
    advice: ({ model }) => `The token cap is more than ${model} allows. Lower its \`maxTokens\`, then resume.`,
  },
  {
    fault: "refused",
    words: /^HTTP (400|422)/,
    cause: "refused",
    advice: ({ model, provider }) =>
      `${provider} refuses the requests to ${model}, for the reason below. Change what it names, in the model's settings or at the server, then resume.`,
  },
  {
    fault: "key",
    words: /^HTTP 403.*(country|region|territory|location)/i,
    cause: "refused",
    advice: ({ model, provider }) => `${provider} does not offer ${model} where this machine is. Use another provider.`,
  },
  {
    fault: "key",
    words: /^HTTP 403/,
    cause: "key",
    advice: ({ model, provider, key }) =>
      `${provider} does not let this key use ${model}. Check the permissions and the spending limit of ${key}, then resume.`,
  },
  {
    fault: "rate_limit",
    words: /per.?day|daily/i,
    cause: "quota",
    advice: ({ model, provider }) =>
      `The day's allowance for ${model} at ${provider} is used up. Wait until it renews, or move to a higher plan, then resume.`,
  },
  {
    fault: "rate_limit",
    words: /resource.?unavailable|\bflex\b/i,
    cause: "outage",
    advice: ({ model, provider }) =>
      `${provider} has no spare capacity for ${model} on the flex tier. Wait for a quieter hour, then resume. Without \`tier: flex\` a study is served at once, at the full price.`,
  },
  {
    fault: "transient",
    words: /^(?!HTTP).*certificate/i,
    cause: "outage",
    advice: ({ provider }) =>
      `The certificate of ${provider} is not trusted. If your institution signs it, set NODE_EXTRA_CA_CERTS to the institution's certificate file, restart and resume.`,
  },
  {
    fault: "transient",
    words: /^the reply stalled/,
    cause: "outage",
    advice: ({ model }) =>
      `${model} takes too long to answer. Lower \`concurrency\`, or raise CETERIS_TIMEOUT_SECONDS, restart and resume.`,
  },
  {
    fault: "transient",
    words: /^HTTP 529|overloaded/i,
    cause: "outage",
    advice: ({ model, provider }) => `${provider} is overloaded, and turns away calls to ${model}. Wait, then resume.`,
  },
];

/** What a failure means for the run once retrying is over, and what the user can do. `as` is the model's own name there. */
export function errorFor(served: string, { fault, detail, setting }: Failure, as: string = served): Error {
  const [provider, model] = [providerOf(served), as === served ? served : `${as} (${served})`];
  const [address, key] = [variableOf(provider, "BASE_URL"), variableOf(provider, "API_KEY")];
  const told = (advice: string): string => `${advice} [${detail}]`;
  // Ceteris runs such a model itself, so there is no address to check.
  if (isFromHub(served) && fault === "refused")
    return new PauseError("refused", told(`${model} can't take this call.`));
  if (isFromHub(served) && fault === "transient")
    return new PauseError("outage", told(`${model} keeps failing, as when memory runs out. Free some, then resume.`));
  if (fault === "refused" && setting) {
    const advice = "No stored call has used it, so change it in the study, then resume.";
    return new PauseError("refused", told(`${provider} does not take ${setting} for ${model}. ${advice}`));
  }
  const knownCause = KNOWN_CAUSES.find((known) => known.fault === fault && known.words.test(detail));
  if (knownCause) return new PauseError(knownCause.cause, told(knownCause.advice({ model, provider, address, key })));
  switch (fault) {
    case "cannot_run":
      return new PauseError("outage", detail);
    case "quota":
      return new PauseError("quota", told(`The account at ${provider} is out of quota. Add credit, then resume.`));
    case "spending_limit":
      return new PauseError(
        "quota",
        told(`A spending limit at ${provider} is reached. Raise the account's or the key's limit there, then resume.`),
      );
    case "over_allowance": {
      const advice = "Move to a higher plan, or lower the model's `maxTokens`, which counts too, then resume.";
      return new PauseError(
        "quota",
        told(`One call to ${model} needs more tokens than the plan at ${provider} allows in a minute. ${advice}`),
      );
    }
    case "key":
      return new PauseError("key", told(`${provider} did not accept the key. Correct ${key}, restart and resume.`));
    case "unknown_model":
      return new PauseError("refused", told(`${provider} does not serve ${model}. Check the model's name.`));
    case "refused":
      return new PauseError("refused", told(`${provider} refuses calls to ${model}. Check the name and ${address}.`));
    case "fixed_setting": {
      const cause = `${provider} now refuses ${setting} for ${model}. This run's answers were got with it, and to change it midway would make them incomparable.`;
      const advice = `Resume once it is accepted again (${address} can point at another server of that model), or start anew under another name.`;
      return new PauseError("refused", told(`${cause} ${advice}`));
    }
    case "cut_prompt": {
      const advice = "Give it a longer context (for Ollama, set OLLAMA_CONTEXT_LENGTH=16384), then resume.";
      return new PauseError(
        "refused",
        told(`${provider} cut a prompt short, so ${model} missed part of it. ${advice}`),
      );
    }
    case "cannot_score": {
      const advice = `A measurer needs /v1/completions with echo and logprobs, which vLLM has, and OpenAI and llama.cpp lack. Point ${address} at such a server, then resume.`;
      return new PauseError("refused", told(`${provider} can't score a given text with ${model}. ${advice}`));
    }
    case "rate_limit":
      return new PauseError("outage", told(`${provider} keeps limiting calls to ${model}. Wait, then resume.`));
    case "transient":
      return new PauseError("outage", told(`${model} is not answering. Check the server and ${address}, then resume.`));
    case "bad_answer":
      return new Error(told(`${model} gave an answer that ${provider} could not deliver.`));
    case "too_long":
      return new Error(told(`A prompt is too long for ${model}. Use a model or a server with a longer context.`));
    case "content_policy":
      return new Error(told(`${provider} refused a prompt to ${model} under its content policy.`));
  }
}
