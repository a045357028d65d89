import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@ceteris/input";
import { z } from "zod";
import { rootCause } from "../failure";
import type { Environment } from "../providers";
import { cacheOf, type HubFile } from "./files";

const TIMEOUT_MS = 15_000;
const treeSchema = z.array(z.object({ path: z.string(), size: z.number().default(0) }));

/** From the environment, or where `hf auth login` keeps it. */
async function tokenOf(env: Environment): Promise<string> {
  const file = env.HF_TOKEN_PATH || join(dirname(cacheOf({ ...env, HF_HUB_CACHE: "" })), "token");
  const token = (env.HF_TOKEN || (await readFile(file, "utf8").catch(() => ""))).trim();
  if (/[^\x21-\x7e]/.test(token))
    throw new InputError("HF_TOKEN holds a space or another character that no token has.");
  return token;
}

/** No message repeats a variable's value. `refusal` is what it means if the hub withholds this path. */
async function askHub(path: string, env: Environment, refusal: string): Promise<unknown> {
  if (/^(1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? ""))
    throw new InputError("It has not been downloaded, and HF_HUB_OFFLINE is set.");
  const endpoint = (env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:\/\/[^@?#\s]+$/.test(endpoint) || !URL.canParse(endpoint))
    throw new InputError("HF_ENDPOINT must be an http or https address with no password or query.");
  const token = await tokenOf(env);
  const headers = { "user-agent": "ceteris", ...(token && { authorization: `Bearer ${token}` }) };
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent();
  let status: number;
  try {
    const reply = await fetch(`${endpoint}/${path}`, { headers, dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (reply.ok) return await reply.json();
    status = reply.status;
  } catch (error) {
    throw new InputError(
      `It has not been downloaded, and the Hugging Face hub can't be reached. [${rootCause(error)}]`,
    );
  } finally {
    await dispatcher.destroy();
  }
  const cause = [401, 403, 404].includes(status) ? refusal : "The Hugging Face hub is not answering. Try again later.";
  throw new InputError(`${cause} [HTTP ${status}]`);
}

/** The files at the top of a repository. The hub lists them even if it is gated. */
export async function listFiles(repository: string, revision: string, env: Environment): Promise<HubFile[]> {
  const unknown = "The Hugging Face hub has no such model. Check its name; a private model needs HF_TOKEN.";
  const { data } = treeSchema.safeParse(await askHub(`api/models/${repository}/tree/${revision}`, env, unknown));
  if (!data) throw new InputError("The hub's reply was not a list of files. Check HF_ENDPOINT.");
  return data;
}

export function fetchConfig(repository: string, revision: string, env: Environment): Promise<unknown> {
  const gated = `It is gated. Accept its terms at huggingface.co/${repository}, and set HF_TOKEN to a token of that account.`;
  return askHub(`${repository}/resolve/${revision}/config.json`, env, gated);
}
