import { errorCode } from "@ceteris/input";

// The network, a server that is stopping, starting or full, a deadlock, and Prisma's names for these.
const PASSING_CODE =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|EAGAIN|ENOENT|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|0800\d|57P0[123]|53300|40001|40P01|P100[128]|P1017|P203[47])$/;
const PASSING_MESSAGE = /^(Connection terminated|Client has encountered a connection error|timeout exceeded when)/;

/** Prisma keeps the server's own code and words inside its error. */
function driverCause(error: unknown): { kind?: string; originalCode?: string; originalMessage?: string } {
  const wrapped = error as { meta?: { driverAdapterError?: { cause?: object } }; cause?: object } | null;
  return wrapped?.meta?.driverAdapterError?.cause ?? wrapped?.cause ?? {};
}

export function isPassing(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { kind = "", originalCode = "" } = driverCause(error);
  return (
    PASSING_CODE.test(String(errorCode(error))) ||
    PASSING_CODE.test(originalCode) ||
    /^(ConnectionClosed|DatabaseNotReachable|SocketTimeout)$/.test(kind) ||
    PASSING_MESSAGE.test(error.message)
  );
}

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { originalCode, originalMessage } = driverCause(error);
  const code = String(originalCode ?? errorCode(error));
  if (["53100", "ENOSPC", "EDQUOT"].includes(code)) return true;
  // Errors about data quote the data, which may say anything.
  return (
    /^(undefined|XX000|58030)$/.test(code) && /no space left|quota exceeded/i.test(originalMessage ?? error.message)
  );
}

/** One line. A failed connection to a name with several addresses has a code and no message. */
export function reasonOf(error: unknown): string {
  const text = error instanceof Error ? error.message.trim().split("\n").at(-1) : String(error);
  return (text || String(errorCode(error))).replace(/\.$/, "");
}
