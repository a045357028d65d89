import { isDeepStrictEqual } from "node:util";
import { asChatCompletion, MESSAGES_PATH } from "./anthropic";
import { CacheMarker, marksCache } from "./breakpoints";
import type { Completion, Prompt, Question } from "./call";
import type { Transport, WaitLimits } from "./client";
import { readCompletion } from "./completion";
import { CutDetector } from "./cut-prompts";
import {
  adapt,
  buildRequest,
  type Dialect,
  effortFor,
  firstDialect,
  guesses,
  type Request,
  settingNamed,
  withFixedTemperature,
} from "./dialect";
import { type Failure, redact } from "./failure";
import { type Fixed, withUpstream } from "./fixed";
import { Limiter } from "./limiter";
import { promptLength } from "./messages";
import { connectTo } from "./on-demand";
import type { ProviderSettings } from "./providers";
import { isSampling, withChanges } from "./question";
import { roomFor, showsThinking } from "./reasoning";
import { buildScoring, readScores } from "./scores";

/** What this process has found out about one model. */
interface ModelFacts {
  dialect: Dialect;
  /** Whether a reply has shown thinking, whatever was asked for. */
  thinks: boolean;
  lastAnsweredAt: number | null;
  cuts: CutDetector;
}

/** The longest wait for one reply. */
export interface Timeouts {
  usualMs: number;
  flexMs: number;
}

const STALL_MS = 30_000;
/** A shorter key is a local server's placeholder, and could be an ordinary word of a reply. */
const SECRET_KEY_LENGTH = 16;

/** A setting that can't be given up is one that the run's answers were got with, or else one of the entry's own. */
function refusalOf(failure: Failure, setting: string | undefined, fixed: Fixed): Failure {
  if (!setting) return failure;
  return { ...failure, setting, ...(Object.keys(fixed).length > 0 && { fault: "fixed_setting" }) };
}

/** One provider, as every run in this process shares it. */
export class Provider {
  readonly limiter = new Limiter();
  private readonly models = new Map<string, ModelFacts>();
  private readonly marker = new CacheMarker();

  constructor(
    readonly settings: ProviderSettings,
    private readonly timeouts: Timeouts,
    private readonly client: Transport = connectTo(settings),
  ) {}

  lastAnsweredAt(prompt: Prompt): number {
    return this.factsOf(prompt).lastAnsweredAt ?? 0;
  }

  thinks(prompt: Prompt): boolean {
    return this.factsOf(prompt).thinks;
  }

  /** The question with the cap that its next try is sent with, which leaves room for any reasoning. */
  withRoom<T>(question: Question<T>, fixed: Fixed): Question<T> {
    const { dialect, thinks } = this.factsOf(question);
    const room = roomFor(question, effortFor(question, dialect, fixed), thinks);
    return withChanges(question, { room, maxTokens: question.maxTokens + room });
  }

  /**
   * One try. After a refusal the request is sent in another dialect, which is kept only once it has been
   * answered. `failures` counts this call's earlier tries, each of which doubles the wait for a stalled body.
   * `fixed` gives what the call's run can no longer change, which grows as its other calls are answered.
   */
  async complete(
    prompt: Prompt,
    failures: number,
    halt: AbortSignal,
    fixed: () => Fixed = () => ({}),
    givenUp?: AbortSignal,
  ): Promise<(Completion & Request) | Failure> {
    const { quirks } = this.settings;
    const facts = this.factsOf(prompt);
    const timeoutMs = prompt.entry?.tier === "flex" ? this.timeouts.flexMs : this.timeouts.usualMs;
    const limits = { timeoutMs, stallMs: Math.min(STALL_MS * 2 ** failures, timeoutMs), givenUp };
    if (prompt.mode === "score") return this.score(prompt, limits, halt);
    const first = facts.dialect;
    const start = withFixedTemperature(first, fixed());
    const { messagesApi } = first;
    const marks = messagesApi || marksCache(prompt.model) ? this.marker.marksFor(prompt, messagesApi) : undefined;
    const put = (dialect: Dialect): Request => buildRequest(prompt, quirks, dialect, fixed(), marks?.indices);
    const lacksRoom = (dialect: Dialect): boolean =>
      roomFor(prompt, effortFor(prompt, dialect, fixed()), facts.thinks) > (prompt.room ?? Number.POSITIVE_INFINITY);
    for (let dialect = start; ; ) {
      halt.throwIfAborted();
      const request = put(dialect);
      const outcome = await this.post(request, limits, halt, (given, sent) => {
        const body = request.path === MESSAGES_PATH ? asChatCompletion(given) : given;
        facts.thinks ||= showsThinking(body);
        return readCompletion(body, sent, prompt.mode);
      });
      if ("fault" in outcome) {
        if (outcome.fault !== "refused") return outcome;
        const isNew = (other: Dialect): boolean => !isDeepStrictEqual(put(other).body, request.body);
        const setting = settingNamed(request, outcome.detail);
        // A server that has never answered may be refusing something without saying so.
        const unproven = facts.lastAnsweredAt === null || facts.dialect !== first;
        const adapted = adapt(dialect, quirks, prompt, outcome.detail);
        const ways = adapted ? [adapted] : unproven && !setting ? guesses(dialect, quirks) : [];
        // The same dialect is new if another call's answer has fixed a setting meanwhile.
        const next = [dialect, ...ways].find(isNew);
        if (!next) return refusalOf(outcome, setting, fixed());
        // A request after one that was billed, or with a higher cap, needs a reservation of its own.
        if (outcome.billed || lacksRoom(next)) {
          facts.dialect = next;
          return { ...outcome, fault: "transient" };
        }
        dialect = next;
        continue;
      }
      if (facts.dialect === first && dialect !== start) facts.dialect = dialect;
      facts.lastAnsweredAt = Date.now();
      marks?.onCached();
      const characters = promptLength(request.messages);
      if (quirks.cutsPrompts && facts.cuts.wasCut(characters, outcome.promptTokens)) {
        const detail = `${characters} characters were sent, and ${outcome.promptTokens} tokens read`;
        return { fault: "cut_prompt", detail, retryAfterMs: null, billed: outcome };
      }
      const isCut = outcome.finishReason === "length";
      // Only thinking that isn't shown can use up a cap and leave no word.
      facts.thinks ||= isCut && outcome.reply === "" && isSampling(prompt);
      if (isCut && lacksRoom(dialect)) {
        const paid = "mayBeBilled" in outcome ? { mayBeBilled: true as const } : { billed: outcome };
        return { fault: "transient", detail: "thinking used up the token cap", retryAfterMs: null, ...paid };
      }
      const settings = quirks.routes ? withUpstream(request.settings, outcome.servedBy, fixed()) : request.settings;
      return { ...outcome, ...request, settings };
    }
  }

  async get(path: string, timeoutMs: number): Promise<{ body: unknown } | Failure> {
    const sent = await this.client.send(path, undefined, { timeoutMs, stallMs: timeoutMs });
    return "fault" in sent ? this.redacted(sent) : sent;
  }

  close(): Promise<void> {
    return this.client.close();
  }

  /** There is one way to ask for scores, so a refusal means that the server has none to give. */
  private async score(
    prompt: Prompt,
    limits: WaitLimits,
    halt: AbortSignal,
  ): Promise<(Completion & Request) | Failure> {
    halt.throwIfAborted();
    const request = buildScoring(prompt);
    const outcome = await this.post(request, limits, halt, readScores);
    if ("fault" in outcome) return outcome.fault === "refused" ? { ...outcome, fault: "cannot_score" } : outcome;
    this.factsOf(prompt).lastAnsweredAt = Date.now();
    return { ...outcome, ...request };
  }

  private async post(
    request: Request,
    limits: WaitLimits,
    halt: AbortSignal,
    read: typeof readScores,
  ): Promise<Completion | Failure> {
    const sent = await this.client.send(request.path, request.body, limits, halt);
    const outcome = "fault" in sent ? (sent.answer ?? sent) : read(sent.body, request.messages);
    if ("fault" in outcome) return this.redacted(outcome);
    const { key } = this.settings;
    if (!key || key.length < SECRET_KEY_LENGTH) return outcome;
    const servedBy = outcome.servedBy?.replaceAll(key, "[key]") ?? null;
    return { ...outcome, servedBy, reply: outcome.reply.replaceAll(key, "[key]") };
  }

  private redacted(failure: Failure): Failure {
    return { ...failure, detail: redact(failure.detail, this.settings.key) };
  }

  /** By mode too: an answer in plain text proves nothing about schemas. */
  private factsOf(prompt: Prompt): ModelFacts {
    const key = `${prompt.mode} ${prompt.model} ${JSON.stringify(prompt.entry)}`;
    let facts = this.models.get(key);
    if (!facts) {
      facts = {
        dialect: firstDialect(this.settings.quirks, prompt),
        thinks: false,
        lastAnsweredAt: null,
        cuts: new CutDetector(),
      };
      this.models.set(key, facts);
    }
    return facts;
  }
}
