// The little of Postgres's wire protocol that the multiplexer reads and writes.
// A message is a letter, a 32-bit length that counts itself, and a body.

export function message(type: string, body: string | Buffer = ""): Buffer {
  const bytes = Buffer.concat([Buffer.from(`${type}\0\0\0\0`), Buffer.from(body)]);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

export function typeOf(bytes: Buffer): string {
  return String.fromCharCode(bytes[0] ?? 0);
}

/** The zero-terminated strings of a message's body. */
export function stringsOf(bytes: Buffer): string[] {
  return bytes.toString("utf8", 5).split("\0");
}

/** What a reply says was done, such as "INSERT 0 1". Empty unless it ends a command. */
export function tagOf(reply: Buffer): string {
  return typeOf(reply) === "C" ? (stringsOf(reply)[0] ?? "") : "";
}

export function* messagesIn(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at + 5 <= bytes.length; ) {
    const end = at + 1 + bytes.readInt32BE(at + 1);
    yield bytes.subarray(at, end);
    at = end;
  }
}

export const READY = message("Z", "I");

export function errorMessage(severity: "ERROR" | "FATAL", code: string, text: string): Buffer {
  return message("E", `S${severity}\0V${severity}\0C${code}\0M${text}\0\0`);
}

/** Turns a client's bytes into whole messages. Its first has no letter, and is given a zero in place of one. */
export function messageReader(): (chunk: Buffer) => Buffer[] {
  let chunks: Buffer[] = [Buffer.alloc(1)];
  let size = 1;
  let needed = 5;
  return (chunk: Buffer): Buffer[] => {
    chunks.push(chunk);
    size += chunk.length;
    if (size < needed) return [];
    let rest = Buffer.concat(chunks);
    const whole: Buffer[] = [];
    for (;;) {
      needed = rest.length < 5 ? 5 : 1 + rest.readInt32BE(1);
      if (needed < 5) throw new Error("Not the Postgres protocol.");
      if (rest.length < needed) break;
      whole.push(rest.subarray(0, needed));
      rest = rest.subarray(needed);
    }
    chunks = [rest];
    size = rest.length;
    return whole;
  };
}

/** What any client can send to the owner. `copy` is followed by a name for the copy. */
export const COMMANDS = { snapshot: "CETERIS SNAPSHOT", catchUp: "CETERIS CATCHUP", copy: "CETERIS COPY" };
