import { errorCode } from "@ceteris/input";
import { words } from "@ceteris/language";
import type { Environment } from "@ceteris/models";
import { z } from "zod";
import { installServer, withServer } from "./languagetool-server";
import type { OptionalPart, Taken } from "./part";

const REPLY = z.object({
  software: z.object({ version: z.string() }),
  matches: z.array(z.object({ offset: z.number(), length: z.number(), rule: z.object({ issueType: z.string() }) })),
});
/** Advice on style and on typesetting is not an error of grammar. */
const ADVICE = ["style", "register", "locale-violation", "whitespace", "typographical"];
/** The dictionary would count seats, names, rare words and British spellings as errors. */
const DICTIONARY = "MORFOLOGIK_RULE_EN_US";
const WAIT_MS = 180_000;

async function check(url: string, text: string): Promise<z.infer<typeof REPLY>> {
  const response = await fetch(`${url.replace(/(\/v2(\/check)?)?\/*$/, "")}/v2/check`, {
    method: "POST",
    body: new URLSearchParams({ text, language: "en-US", disabledRules: DICTIONARY }),
    signal: AbortSignal.timeout(WAIT_MS),
  }).catch((error: Error) => {
    // The error's own message can hold the address, and the address a password.
    throw new Error(`The server can't be reached (${errorCode(error.cause) ?? error.name}).`);
  });
  const reply = REPLY.safeParse(await response.json().catch(() => null));
  if (!reply.success) throw new Error(`The server gave no check of LanguageTool's, with status ${response.status}.`);
  return reply.data;
}

async function errorRates(url: string, texts: readonly string[]): Promise<Taken[]> {
  const rates: Taken[] = [];
  for (const text of texts) {
    const errors = (await check(url, text)).matches.filter(
      ({ offset, length, rule }) =>
        !ADVICE.includes(rule.issueType) && words(text.slice(offset, offset + length)).length > 0,
    );
    rates.push({ grammarErrors: (100 * errors.length) / words(text).length });
  }
  return rates;
}

export const LANGUAGETOOL: OptionalPart = {
  name: "languagetool",
  label: "Grammar (LanguageTool)",
  needs: "It needs Java 17 and Maven. Or set LANGUAGETOOL_URL to a server.",
  install: installServer,
  async elsewhere({ LANGUAGETOOL_URL: url }: Environment): Promise<string | null> {
    if (!url) return null;
    if (!/^https?:\/\//i.test(url)) throw new Error("LANGUAGETOOL_URL must be like http://127.0.0.1:8081.");
    const { software } = await check(url, "Hello.").catch((error: Error) => {
      throw new Error(`Start the server at LANGUAGETOOL_URL, or correct that setting. ${error.message}`);
    });
    return `LanguageTool ${software.version}, at LANGUAGETOOL_URL`;
  },
  take: (folder, { LANGUAGETOOL_URL: url }, texts) =>
    url ? errorRates(url, texts) : withServer(folder, (own) => errorRates(own, texts)),
};
