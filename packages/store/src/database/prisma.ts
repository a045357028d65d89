import { errorCode } from "@ceteris/input";
import { PauseError } from "@ceteris/models";
import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { PrismaClient } from "../generated/client";
import { reasonOf } from "./faults";
import { PATIENCE_MS, type Retry } from "./retrying";

/** A client whose calls, and whole transactions, are repeated through a lost connection. */
export function createPrisma(pool: pg.Pool, retry: Retry): PrismaClient {
  const plain = new PrismaClient({
    adapter: new PrismaPg(pool),
    // On the embedded database a transaction waits for everyone else, which can outlast Prisma's two seconds.
    transactionOptions: { maxWait: PATIENCE_MS, timeout: 5 * PATIENCE_MS },
  });
  const extended = plain.$extends({
    query: {
      $allOperations({ args, query, ...rest }): Promise<unknown> {
        const inTransaction = (rest as { __internalParams?: { transaction?: unknown } }).__internalParams?.transaction;
        return inTransaction ? query(args) : retry(async () => query(args)).catch(restorePause);
      },
    },
    client: {
      $transaction(...args: unknown[]): Promise<unknown> {
        return retry(() => Reflect.apply(plain.$transaction, plain, args)).catch(restorePause);
      },
    },
  });
  return extended as unknown as PrismaClient;
}

/** Prisma wraps what a connection throws, such as the report of a full disk, in an error of its own. */
function restorePause(error: unknown): never {
  if (errorCode(error) !== "paused" || error instanceof PauseError) throw error;
  throw new PauseError("outage", `${reasonOf(error)}.`);
}
