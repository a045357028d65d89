import type { Socket } from "node:net";
import { message, READY, stringsOf, typeOf } from "./wire";

/** One client of the multiplexer: the state that a real server would keep in the client's own backend. */
export interface Session {
  socket: Socket;
  /** SQL that turns the default settings into this client's. */
  settings: string;
  /** Whether it may have changed a setting since `settings` was read. */
  settingsChanged: boolean;
}

/** Reads the backend's changed settings, as SQL for `Session.settings`. */
export const READ_SETTINGS = `
  SELECT format('SELECT set_config(%L, %L, false);', name, setting) FROM pg_settings
  WHERE source = 'session' AND name NOT LIKE 'transaction\\_%' ORDER BY name`;

/** Answers a client's first message. */
export function startSession(socket: Socket): Session {
  // The socket's permissions have already decided who may connect.
  const authenticated = message("R", Buffer.alloc(4));
  socket.write(Buffer.concat([authenticated, message("S", "client_encoding\0UTF8\0"), READY]));
  return { socket, settings: "", settingsChanged: false };
}

/** The SQL of a request, without its parameters. */
export function sqlOf(request: readonly Buffer[]): string {
  const statements = request.filter((sent) => "QP".includes(typeOf(sent)));
  return statements.map((sent) => stringsOf(sent)[typeOf(sent) === "Q" ? 0 : 1]).join(";");
}
