// PGlite has one session. A client gets it for a whole request, and keeps it until its transaction ends.
import type { Socket } from "node:net";
import type { Backend } from "./backend";
import { type Exchange, preparing } from "./prepared";
import { READ_SETTINGS, type Session, sqlOf, startSession } from "./session";
import { errorMessage, message, messageReader, messagesIn, READY, stringsOf, tagOf, typeOf } from "./wire";

export interface MultiplexerOptions {
  /** Statements of our own, which a client sends as a plain query: two words, and perhaps a name. */
  commands: ReadonlyMap<string, (name: string) => Promise<void>>;
  /** Called when Postgres has died. */
  onDeath(error: unknown): void;
  /** How long a client may sit silent in a transaction while others wait. */
  patienceMs: number;
}

interface Turn {
  session: Session | null;
  take(): void;
}

export class Multiplexer {
  private readonly sessions = new Set<Session>();
  private readonly exchange: Exchange;
  private turns: Turn[] = [];
  private holder: Session | "owner" | null = null;
  private silence: NodeJS.Timeout | undefined;
  private settings = "";
  private stopped = false;
  /** How many requests have been served. */
  requests = 0;

  constructor(
    private readonly backend: Backend,
    private readonly options: MultiplexerOptions,
  ) {
    this.exchange = preparing(backend);
  }

  accept(socket: Socket): void {
    const read = messageReader();
    let session: Session | undefined;
    let request: Buffer[] = [];
    socket.on("close", () => session && this.drop(session));
    socket.on("data", (chunk: Buffer) => {
      try {
        for (const sent of read(chunk)) {
          if (!session) {
            session = startSession(socket);
            this.sessions.add(session);
          } else if (typeOf(sent) === "X") socket.end();
          else request.push(sent);
          // Query, Sync and Flush are the messages after which a client waits for a reply.
          if ("QSH".includes(typeOf(sent))) {
            this.submit(session, request);
            request = [];
          }
        }
      } catch {
        socket.destroy();
      }
    });
  }

  /** Runs `work` between clients' transactions, under the default settings. */
  async exclusively<T>(work: () => Promise<T> | T): Promise<T> {
    await new Promise<void>((resolve) => {
      const take = (): void => {
        this.holder = "owner";
        this.useSettings("");
      };
      this.turns.push({ session: null, take: () => resolve(take()) });
      this.advance();
    });
    try {
      return await work();
    } finally {
      this.holder = null;
      // If the work killed Postgres, this finds out before a client does.
      this.turns.unshift({ session: null, take: () => this.backend.run("") });
      this.advance();
    }
  }

  /** Serves nobody any more. An open transaction is left for Postgres to roll back. */
  stop(): void {
    this.stopped = true;
    clearTimeout(this.silence);
  }

  private submit(session: Session, request: Buffer[]): void {
    const [first] = request;
    const sql = first && typeOf(first) === "Q" ? stringsOf(first)[0] : "";
    const [, words = "", name = ""] = /^(\w+(?: \w+)?)(?: (\w+))?$/.exec(sql ?? "") ?? [];
    const command = this.options.commands.get(words);
    if (command && this.holder !== session) {
      command(name).then(
        () => session.socket.write(Buffer.concat([message("C", "DONE\0"), READY])),
        (error: Error) => session.socket.write(Buffer.concat([errorMessage("ERROR", "58030", error.message), READY])),
      );
    } else if (this.sessions.has(session)) {
      this.turns.push({ session, take: () => this.serve(session, request) });
      this.advance();
    }
  }

  private advance(): void {
    while (!this.stopped) {
      const index = this.turns.findIndex((turn) => this.holder === null || turn.session === this.holder);
      const turn = index < 0 ? undefined : this.turns.splice(index, 1)[0];
      if (!turn) break;
      clearTimeout(this.silence);
      this.silence = undefined;
      try {
        turn.take();
      } catch (error) {
        this.stop();
        const text = `The embedded database stopped: ${(error as Error).message}`;
        turn.session?.socket.write(errorMessage("FATAL", "XX000", text));
        this.options.onDeath(error);
      }
    }
    const { holder } = this;
    if (this.stopped || !holder || holder === "owner" || this.turns.length === 0) return;
    this.silence ??= setTimeout(() => {
      const text = "A transaction sat idle while other queries waited for the embedded database, and was rolled back.";
      holder.socket.end(errorMessage("FATAL", "25P03", text));
      this.drop(holder);
    }, this.options.patienceMs);
  }

  private serve(session: Session, request: Buffer[]): void {
    this.requests++;
    if (this.holder !== session) this.useSettings(session.settings);
    // PGlite doesn't announce changed settings as a server does, so the ways of changing one are watched for.
    if (/set_config/i.test(sqlOf(request))) session.settingsChanged = true;
    const replies = this.exchange(request, this.settings);
    let idle = false;
    for (const reply of messagesIn(replies)) {
      if (/^(SET|RESET|DISCARD|DO|CALL)/.test(tagOf(reply))) session.settingsChanged = true;
      if (typeOf(reply) === "Z") idle = reply.equals(READY);
    }
    session.socket.write(replies);
    this.holder = idle ? null : session;
    if (session.settingsChanged && idle) {
      session.settings = this.settings = this.backend.run(READ_SETTINGS).join("");
      session.settingsChanged = false;
    }
  }

  private useSettings(settings: string): void {
    if (settings !== this.settings) this.backend.run(`RESET ALL; ${settings}`);
    this.settings = settings;
  }

  private drop(session: Session): void {
    this.sessions.delete(session);
    this.turns = this.turns.filter((turn) => turn.session !== session);
    if (this.holder !== session) return;
    const take = (): void => {
      // A bare Sync would commit a half-sent request. ROLLBACK aborts it, but is ignored after an error until a Sync.
      const rollback = message("Q", "ROLLBACK\0");
      this.exchange([rollback, message("S"), rollback], this.settings);
      this.backend.run(`RESET ALL; ${this.settings}`);
      this.holder = null;
    };
    this.turns.push({ session, take });
    this.advance();
  }
}
