import { InputError } from "@ceteris/input";

/** Checks a server's URL, and returns the part of it that is safe to show. */
export function describeServer(setting: string, url: string, protocols: readonly string[]): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // A password with a raw /, ? or # in it is taken for the host and the path, which must then not be shown.
  if (
    !parsed ||
    !protocols.includes(parsed.protocol) ||
    `${parsed.pathname}${parsed.hash}`.includes("@") ||
    (!parsed.username && !parsed.password && /^\?[^=]*@/.test(parsed.search))
  ) {
    throw new InputError(
      `${setting} is not a valid URL. Write it as ${protocols[0]}//USER:PASSWORD@HOST:PORT/DATABASE, ` +
        "with any special characters in the password percent-encoded.",
    );
  }
  return `${parsed.host}${parsed.pathname}`;
}
