import { errorFor } from "./advice";
import { reserve } from "./billing";
import type { CallRecord, Completion, Question } from "./call";
import { asAsked } from "./dialect";
import type { Failure } from "./failure";
import { fixedBy } from "./fixed";
import { RETRY, type SharedSlots } from "./limiter";
import type { Provider } from "./provider";
import { nameOf } from "./question";
import type { RunState } from "./run-state";
import { simulate } from "./simulated";
import type { Usage } from "./usage";

/** The providers, and the limits that all calls to them share. */
export interface ProviderAccess {
  providerFor(model: string): Provider;
  slots: SharedSlots | undefined;
  outageMs: number;
}

export type Reply = Completion & Pick<CallRecord, "messages" | "temperature" | "settings" | "costUsd" | "latencyMs">;

/** One call to be sent. It holds its reservation until `keep` has stored the reply. */
export interface Delivery {
  run: RunState;
  branch: string;
  /** Its place among the calls that wait for a slot. */
  rank: number;
  question: Question<unknown>;
  /** Set for a call that only checks the model, whose reply fixes no setting. */
  isCheck?: boolean;
  keep(reply: Reply): Promise<void>;
  /** Stores a reply that was paid for and answers nothing, so that its cost counts. */
  setAside(reply: Reply): Promise<void>;
}

const FIRST_BACKOFF_MS = 50;
const LONGEST_BACKOFF_MS = 10_000;
/** How often the wait doubles for a call that fails while others are answered. */
const DOUBLINGS_WHILE_OTHERS_ANSWER = 3;
/** After this many failures of a call, and with no answer to another, the model is checked. */
const FAILURES_BEFORE_CHECK = 3;
/** The share of a run's concurrency that may be replies on their way to the journal with no slot. A kill repeats them. */
const STORING_SHARE = 1 / 8;

/** A simulated call takes no slot: there is no provider to protect, and the journal writes large batches faster. */
export async function deliverSimulated(delivery: Omit<Delivery, "rank">): Promise<void> {
  const { run, question } = delivery;
  const reservation = await reserve(run, question);
  run.calls.inFlight += 1;
  try {
    run.halted.throwIfAborted();
    const completion = simulate(question, run.options.seed, delivery.branch);
    const costUsd = reservation.costOf(completion, 0);
    const { messages, temperature } = question;
    await delivery.keep({ messages, temperature, settings: asAsked(question), costUsd, latencyMs: 0, ...completion });
  } finally {
    run.calls.inFlight -= 1;
    await reservation.settle(true);
  }
}

/** Two replies that are alike in everything would be taken for one that was written twice. */
const dated = (text: string): string => `${new Date().toISOString()} ${text}`;

/** A failure that was billed, as a call to store. */
function brokenReply(
  { messages, temperature }: Question<unknown>,
  detail: string,
): Omit<Reply, keyof Usage | "costUsd" | "latencyMs"> {
  return { messages, temperature, settings: null, reply: dated(detail), finishReason: "error", servedBy: null };
}

/** Each try reserves afresh. To hold a reservation while queueing for a slot could deadlock with the slots' holders. */
async function tryOnce(
  delivery: Delivery,
  provider: Provider,
  access: ProviderAccess,
  failures: number,
  releaseLocal?: () => void,
): Promise<Failure | "kept" | "set aside"> {
  const { run } = delivery;
  const { throttle } = provider.limiter;
  const model = nameOf(delivery.question);
  await run.fixed.load();
  const question = provider.withRoom(delivery.question, run.fixed.of(model));
  const reservation = await reserve(run, question);
  let releaseShared: (() => void) | undefined;
  let counted: "inFlight" | "storing" | undefined;
  let isAccountedFor = true;
  try {
    releaseShared = await access.slots?.acquire(provider.settings.name, throttle.limit, run.halted, delivery.rank);
    counted = "inFlight";
    run.calls.inFlight += 1;
    const [ticket, sentAt, started] = [throttle.onSend(), Date.now(), performance.now()];
    const outcome = await run.pending.track(model, question.entry?.tier === "flex", (givenUp) =>
      provider.complete(question, failures, run.halted, () => run.fixed.of(model), givenUp),
    );
    const latencyMs = Math.round(performance.now() - started);
    if ("fault" in outcome) {
      if (outcome.fault === "rate_limit") throttle.onRateLimit(ticket);
      if (outcome.fault === "transient") run.failureRateOf(model).count(false, failures === 0);
      isAccountedFor = !outcome.billed && !outcome.mayBeBilled;
      if (!outcome.billed) return outcome;
      const costUsd = reservation.costOf(outcome.billed, sentAt);
      await delivery.setAside({ ...brokenReply(question, outcome.detail), ...outcome.billed, costUsd, latencyMs });
      isAccountedFor = true;
      return outcome;
    }
    isAccountedFor = false;
    throttle.onAnswer();
    run.failureRateOf(model).count(true, failures === 0);
    const reply = { ...outcome, costUsd: reservation.costOf(outcome, sentAt), latencyMs };
    const fits =
      question.mode === "score" ||
      (!delivery.isCheck && (await run.fixed.admit(model, fixedBy(reply.temperature, reply.settings, reply.messages))));
    // The next call needn't wait for the disk. If the journal falls behind, replies keep their slots, and no more is spent.
    if (fits && run.calls.storing + 1 <= STORING_SHARE * run.options.concurrency) {
      counted = "storing";
      run.calls.inFlight -= 1;
      run.calls.storing += 1;
      releaseShared?.();
      releaseLocal?.();
    }
    await (fits ? delivery.keep(reply) : delivery.setAside(reply));
    isAccountedFor = !outcome.mayBeBilled;
    return fits ? "kept" : "set aside";
  } finally {
    if (counted) run.calls[counted] -= 1;
    const settled = reservation.settle(isAccountedFor);
    releaseShared?.();
    await settled;
  }
}

/** Finds out, with a few words, whether the model answers at all. The calls that fail meanwhile share the finding. */
async function checkModel(delivery: Delivery, provider: Provider, access: ProviderAccess): Promise<void> {
  const { mode, place, model, entry, temperature, maxTokens, kind } = delivery.question;
  const rate = delivery.run.failureRateOf(nameOf(delivery.question));
  const words = `It is ${new Date().toISOString()}. Say`;
  const texts = mode === "score" ? [words, " OK."] : [`${words} OK.`];
  const question: Question<unknown> = {
    ...{ place, model, entry, temperature, maxTokens, kind },
    mode: mode === "score" ? mode : "text",
    messages: texts.map((text) => ({ role: "user", parts: [text] })),
    schema: () => ({}),
    check: (value) => ({ valid: true, value }),
    simulate: () => "OK.",
  };
  const setAside = (reply: Reply): Promise<void> => delivery.setAside({ ...reply, reply: dated(reply.reply) });
  const check = { ...delivery, question, keep: setAside, setAside, isCheck: true };
  rate.check ??= tryOnce(check, provider, access, 0).finally(() => {
    rate.check = undefined;
  });
  await rate.check;
}

/** The fault lies with one prompt, so no pause and no other setting would mend it. */
const unanswerable = (error: Error): Error => Object.assign(error, { unanswerable: true });

function alwaysFails({ model }: Question<unknown>, { detail }: Failure, tries: number): Error {
  return unanswerable(
    new Error(`A prompt to ${model} failed ${tries} times, while the model answered others. [${detail}]`),
  );
}

/** How long to wait before the next try. Throws when the failure is lasting, or has lasted too long. */
function delayAfter(failure: Failure, doublings: number, { model, entry }: Question<unknown>, leftMs: number): number {
  const asked = failure.retryAfterMs ?? 0;
  if (failure.fault === "content_policy") throw unanswerable(errorFor(model, failure));
  if (failure.fault !== "rate_limit" && failure.fault !== "transient") throw errorFor(model, failure, entry?.as);
  if (asked >= leftMs) {
    const note = asked > 0 ? `; it asks for a wait of ${Math.ceil(asked / 1000)} s` : "";
    throw errorFor(model, { ...failure, detail: failure.detail + note });
  }
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** doublings, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
  return Math.ceil(Math.max(asked, Math.min(backoff, leftMs)));
}

/**
 * The one retry layer. A call keeps its slot while it waits, so the more calls a provider turns away, the fewer it
 * is sent; it then gives the slot back and queues first, in case the limit has been cut. A call that keeps failing
 * while the model answers others fails alone, and one that fails along with all others pauses the run.
 */
export async function deliver(delivery: Delivery, access: ProviderAccess): Promise<void> {
  const { run, question } = delivery;
  const provider = access.providerFor(question.model);
  const { limiter } = provider;
  let slot = limiter.acquire(run.laneAt(limiter), delivery.rank);
  const rate = run.failureRateOf(nameOf(question));
  let failingSince: number | undefined;
  let [answers, strikes, doublings] = [rate.answers, 0, 0];
  for (let failures = 0; ; failures += 1) {
    const release = await slot;
    try {
      let failure = await tryOnce(delivery, provider, access, failures, release);
      while (failure === "set aside") failure = await tryOnce(delivery, provider, access, failures, release);
      if (failure === "kept") return;
      const isTransient = failure.fault === "transient";
      const isOverLong = Date.now() - (failingSince ?? Date.now()) >= access.outageMs;
      if (isTransient && rate.answers === answers && (failures >= FAILURES_BEFORE_CHECK || isOverLong))
        await checkModel(delivery, provider, access);
      const isStrike = isTransient && rate.answers > answers;
      answers = rate.answers;
      if (isStrike && ++strikes >= rate.strikesAllowed()) throw alwaysFails(question, failure, failures + 1);
      failingSince = isStrike ? Date.now() : Math.max(failingSince ?? Date.now(), provider.lastAnsweredAt(question));
      if (isStrike) doublings = Math.min(doublings, DOUBLINGS_WHILE_OTHERS_ANSWER);
      const delay = delayAfter(failure, doublings++, question, failingSince + access.outageMs - Date.now());
      await run.wait(failure.fault === "rate_limit" ? "rate_limit" : "outage", delay);
      slot = limiter.acquire(run.laneAt(limiter), RETRY);
    } catch (error) {
      // Before the slot is freed, or the next call would be sent and fail in the same way.
      throw run.failWith(error);
    } finally {
      release();
    }
  }
}
