import { hash } from "node:crypto";
import { readAnswer } from "./answers";
import type { Asker, CallRecord, Checked, Journal, JournaledCall, Question } from "./call";
import { deliver, deliverSimulated, type ProviderAccess, type Reply } from "./delivery";
import { PauseError } from "./errors";
import { rankOf, type Urgency } from "./limiter";
import { withLastPart } from "./messages";
import { nameOf, withChanges, withEntry } from "./question";
import type { RunState } from "./run-state";
import { isSimulated } from "./simulated";

export interface BranchOptions extends Urgency {
  branch: string;
  journal: Journal;
}

/** It guards against accidents, not forgery, so a fast hash does. */
function digestOf({ model, messages, tools }: Question<unknown>): string {
  let text = tools ? `${model} ${JSON.stringify(tools)}` : model;
  for (const { role, parts, fields } of messages) {
    // Unlike `join`, this copies no text.
    const content = parts.reduce((all, part, index) => (index === 0 ? part : `${all}\n${part}`), "");
    text += `\n${role} ${content.length}\n${content}${fields ? JSON.stringify(fields) : ""}`;
  }
  return hash("sha1", text, "base64url");
}

function changed({ place }: Question<unknown>, branch: string, what: string): PauseError {
  const where = `${branch}, step ${place.step}, ${place.seat}, ${place.path}`;
  const advice =
    "Its results can still be read. Resume with the version that began it, or start anew under another name.";
  return new PauseError("prompts_changed", `This run was begun with different ${what} (${where}). ${advice}`);
}

/** A stored call stays valid or invalid, so that a resumed game goes as the first one did. */
function storedAnswer<T>(question: Question<T>, digest: string, call: JournaledCall, branch: string): Checked<T> {
  if (call.digest !== digest) throw changed(question, branch, "prompts");
  const checked = readAnswer(question, call);
  if (call.invalid !== null) return { ...(!checked.valid && checked), valid: false, reason: call.invalid };
  if (!checked.valid) throw changed(question, branch, "rules for a valid answer");
  return checked;
}

function again<T>(question: Question<T>, reason: string): Question<T> {
  const note = `Your last answer could not be used. ${reason} Answer again, with the JSON object alone.`;
  return withChanges(question, {
    place: { ...question.place, path: `${question.place.path}/again` },
    messages: question.mode ? question.messages : withLastPart(question.messages, note),
  });
}

export function createAsker(
  run: RunState,
  access: ProviderAccess,
  { branch, journal, ...urgency }: BranchOptions,
): Asker {
  async function askOnce<T>(question: Question<T>): Promise<Checked<T>> {
    const [place, model] = [question.place, nameOf(question)];
    const digest = digestOf(question);
    let answer!: Checked<T>;

    function recordOf(sent: Reply, invalid: string | null): CallRecord {
      const { servedBy, messages, temperature, settings, reply, finishReason } = sent;
      const { promptTokens, cachedTokens, completionTokens, costUsd, latencyMs } = sent;
      return {
        place,
        model,
        servedBy,
        digest,
        messages,
        temperature,
        settings,
        reply,
        finishReason,
        invalid,
        promptTokens,
        cachedTokens,
        completionTokens,
        costUsd,
        latencyMs,
      };
    }

    async function keep(sent: Reply): Promise<void> {
      const checked = readAnswer(question, sent);
      const invalid = checked.valid ? null : checked.reason;
      const winner = await journal.write(recordOf(sent, invalid));
      const won = winner.digest === digest && winner.reply === sent.reply && winner.invalid === invalid;
      answer = won ? checked : storedAnswer(question, digest, winner, branch);
      run.invalidAnswers.count(model, invalid, question.mode);
    }

    run.calls.open += 1;
    try {
      const known = journal.find(place);
      if (known) return storedAnswer(question, digest, known, branch);
      const setAside = (sent: Reply): Promise<void> => journal.setAside(recordOf(sent, null));
      const delivery = { run, branch, question, keep, setAside };
      await (isSimulated(question.model)
        ? deliverSimulated(delivery)
        : deliver({ ...delivery, rank: rankOf(urgency) }, access));
      return answer;
    } catch (error) {
      throw run.failWith(error);
    } finally {
      run.calls.open -= 1;
    }
  }

  return {
    async ask<T>(asked: Question<T>): Promise<Checked<T>> {
      const question = withEntry(asked, run.options.entries);
      const first = await askOnce(question);
      return first.valid || question.mode === "read" ? first : askOnce(again(question, first.reason));
    },
  };
}
