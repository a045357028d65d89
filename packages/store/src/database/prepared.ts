// Postgres takes longer to parse and plan most of a run's statements than to carry them out. So a statement that
// comes with no name is prepared under one, which serves every client that sends the same text.
import type { Backend } from "./backend";
import { message, messagesIn, tagOf, typeOf } from "./wire";

const MOST_STATEMENTS = 200;
/** Longer statements have lists of values, and seldom come twice. */
const LONGEST_BYTES = 20_000;
/** A plan that suited a small table can be ruinous once that has grown, and a run adds thousands of rows a second. */
const PLAN_MS = 1000;

/** Parse, Bind, Describe, Execute and Sync: how `pg` sends a statement with parameters. */
const WHOLE_STATEMENT = "PBDES";
const PARSED = message("1");
/** After these a prepared statement may be gone, or have other columns. */
const UPSETTING = /^(ALTER|CREATE|DEALLOCATE|DISCARD|DO|DROP|ROLLBACK)/;

/** Runs a request, and replies as Postgres would have. Under other `settings` the same text may mean another table. */
export type Exchange = (request: readonly Buffer[], settings: string) => Buffer;

export function preparing(backend: Backend): Exchange {
  const names = new Map<string, string>();
  let plannedAt = performance.now();

  function runNamed([parse, bind, ...rest]: [Buffer, Buffer, ...Buffer[]], settings: string): Buffer {
    if (performance.now() - plannedAt > PLAN_MS) {
      backend.exchange(message("Q", "DISCARD PLANS\0"));
      plannedAt = performance.now();
    }
    if (names.size === MOST_STATEMENTS) names.clear();
    const statement = settings + parse.toString("latin1");
    const known = names.get(statement);
    const name = known ?? `ceteris_${names.size}`;
    names.set(statement, name);
    // Bind has the name of its portal first, which is empty too.
    const use = [...withName(bind, 6, name), ...rest];
    if (known) return Buffer.concat([PARSED, backend.exchange(Buffer.concat(use))]);
    const replace = [message("C", `S${name}\0`), ...withName(parse, 5, name)];
    // The client sent no Close, so it gets no reply to one.
    return backend.exchange(Buffer.concat([...replace, ...use])).subarray(5);
  }

  return (request, settings) => {
    const replies = isPreparable(request) ? runNamed(request, settings) : backend.exchange(Buffer.concat(request));
    for (const reply of messagesIn(replies)) if (typeOf(reply) === "E" || UPSETTING.test(tagOf(reply))) names.clear();
    return replies;
  };
}

function isPreparable(request: readonly Buffer[]): request is [Buffer, Buffer, ...Buffer[]] {
  const [parse, bind] = request;
  if (!parse || !bind || request.map(typeOf).join("") !== WHOLE_STATEMENT) return false;
  return parse.length <= LONGEST_BYTES && parse[5] === 0 && bind[5] === 0 && bind[6] === 0;
}

/** The parts of a message with a name in place of the empty one at `at`. */
function withName(sent: Buffer, at: number, name: string): Buffer[] {
  const head = Buffer.concat([sent.subarray(0, at), Buffer.from(name)]);
  head.writeInt32BE(sent.length + name.length - 1, 1);
  return [head, sent.subarray(at)];
}
