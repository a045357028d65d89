import pg from "pg";
import type { Retry } from "./retrying";

/** Runs one statement, with `$1`, `$2`… as parameters. As in `pg`, `bigint` and `numeric` come back as strings. */
export type Query = <Row = Record<string, unknown>>(sql: string, params?: readonly unknown[]) => Promise<Row[]>;

/** `work` may run more than once, and must use only the `query` that it is given. */
export type Transaction = <T>(work: (query: Query) => Promise<T>) => Promise<T>;

export function createPool(config: pg.PoolConfig): pg.Pool {
  // A lost connection also fails the query that needs it, which is where it is handled.
  return new pg.Pool(config).on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}

/** A connection that failed, or was left inside a transaction, is not used again. */
async function withClient<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  let reusable = false;
  try {
    const result = await work(client);
    reusable = client.getTransactionStatus() === "I";
    return result;
  } finally {
    client.release(!reusable);
  }
}

function queryOn(client: pg.PoolClient): Query {
  return async <Row>(sql: string, params?: readonly unknown[]): Promise<Row[]> => {
    // Several statements in one string give several results.
    const results = [await client.query(sql, params as unknown[])].flat();
    return results.at(-1)?.rows ?? [];
  };
}

export function createQuery(pool: pg.Pool, retry: Retry): Query {
  return <Row>(sql: string, params?: readonly unknown[]): Promise<Row[]> =>
    retry(() => withClient(pool, (client) => queryOn(client)<Row>(sql, params)));
}

export function createTransaction(pool: pg.Pool, retry: Retry): Transaction {
  return <T>(work: (query: Query) => Promise<T>): Promise<T> =>
    retry(() =>
      withClient(pool, async (client) => {
        let lost: unknown;
        const noteLoss = (error: Error): void => {
          lost ??= error;
        };
        client.on("error", noteLoss);
        try {
          await client.query("BEGIN");
          const result = await work(queryOn(client));
          const { command } = await client.query("COMMIT");
          if (command !== "COMMIT") throw new Error("The transaction was rolled back, as a statement in it failed.");
          return result;
        } catch (error) {
          // The server's reason for hanging up says more than that the connection is gone.
          throw lost instanceof pg.DatabaseError ? lost : error;
        } finally {
          client.off("error", noteLoss);
        }
      }),
    );
}
