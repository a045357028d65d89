import type { Message } from "./call";

export const estimateTokens = (characters: number): number => Math.ceil(characters / 4);

export function promptLength(messages: readonly Message[]): number {
  let length = 0;
  for (const { parts, fields } of messages) {
    for (const part of parts) length += part.length + 1;
    if (fields) length += JSON.stringify(fields).length;
  }
  return length;
}

export function hasSystemRole(messages: readonly Message[]): boolean {
  return messages.some(({ role }) => role === "system" || role === "developer");
}

/** What a system message says opens the user's message after it. */
export function withoutSystemRole(messages: readonly Message[]): Message[] {
  const merged: Message[] = [];
  let joins = false;
  for (const message of messages) {
    const isSystem = hasSystemRole([message]);
    const before = joins && (isSystem || message.role === "user") ? (merged.pop()?.parts ?? []) : [];
    merged.push({ ...message, role: isSystem ? "user" : message.role, parts: [...before, ...message.parts] });
    joins = isSystem;
  }
  return merged;
}

/** Adds to the very end, so that the cached prefix still serves. */
export function withLastPart(messages: readonly Message[], part: string): Message[] {
  const last = messages.at(-1) ?? { role: "user", parts: [] };
  return [...messages.slice(0, -1), { ...last, parts: [...last.parts, part] }];
}

/** Adds to the end of the system message that opens a prompt, or makes one. */
export function withSystemPart(messages: readonly Message[], part: string): Message[] {
  const [first, ...rest] = messages;
  if (!first || !hasSystemRole([first])) return [{ role: "system", parts: [part] }, ...messages];
  return [{ ...first, parts: [...first.parts, `\n${part}`] }, ...rest];
}

/** A message as a provider gets it. */
export function toChatMessage({ role, parts, fields }: Message): { role: string; content: string | null } {
  return { role, content: parts.length > 0 ? parts.join("\n") : null, ...fields };
}
