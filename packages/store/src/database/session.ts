import type { Socket } from "node:net";
import pg from "pg";
import { message, READY, stringsOf, typeOf } from "./wire";

/** One client of the multiplexer: the state that a real server would keep in the client's own backend. */
export interface Session {
  socket: Socket;
  /** SQL that turns the default settings into this client's. */
  settings: string;
  /** Whether it may have changed a setting since `settings` was read. */
  settingsChanged: boolean;
  channels: Set<string>;
}

/** Reads the backend's changed settings, as SQL for `Session.settings`. */
export const READ_SETTINGS = `
  SELECT format('SELECT set_config(%L, %L, false);', name, setting) FROM pg_settings
  WHERE source = 'session' AND name NOT LIKE 'transaction\\_%' ORDER BY name`;

/** Answers a client's first message. It may ask for settings as `options=-c name=value`. */
export function startSession(socket: Socket, startup: Buffer): Session {
  const fields = stringsOf(startup, 4);
  const options = fields.find((_, index) => index % 2 === 1 && fields[index - 1] === "options") ?? "";
  const settings = [...options.matchAll(/-c\s*([\w.]+)=(\S+)/g)]
    .map(([, name = "", value = ""]) => `SELECT set_config('${name}', ${pg.escapeLiteral(value)}, false);`)
    .join("");
  // The socket's permissions have already decided who may connect.
  const authenticated = message("R", Buffer.alloc(4));
  socket.write(Buffer.concat([authenticated, message("S", "client_encoding\0UTF8\0"), READY]));
  return { socket, settings, settingsChanged: false, channels: new Set() };
}

/** The SQL of a request, without its parameters. */
export function sqlOf(request: readonly Buffer[]): string {
  const statements = request.filter((sent) => "QP".includes(typeOf(sent)));
  return statements.map((sent) => stringsOf(sent)[typeOf(sent) === "Q" ? 0 : 1]).join(";");
}

/** Applies the LISTEN and UNLISTEN statements of SQL that the backend has accepted. */
export function noteChannels(session: Session, sql: string): void {
  const statements = /(?:^|;)\s*(un)?listen\s+(?:"([^"]+)"|([\w$]+|\*))/gi;
  for (const [, stop, quoted, plain] of sql.replace(/--.*$/gm, "").matchAll(statements)) {
    const channel = quoted ?? plain?.toLowerCase() ?? "";
    if (!stop) session.channels.add(channel);
    else if (plain === "*") session.channels.clear();
    else session.channels.delete(channel);
  }
}
