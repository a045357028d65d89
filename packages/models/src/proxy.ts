export interface ProxySettings {
  url: string;
  /** The hosts that are called directly, as NO_PROXY lists them. */
  except: string;
}

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** The proxy that the environment names for an address. A plain server on this machine is out of any proxy's reach. */
export function proxyFor(
  { protocol, hostname }: URL,
  env: NodeJS.Dict<string>,
): ProxySettings | { variable: string; problem: string } | undefined {
  if (protocol === "http:" && THIS_MACHINE.test(hostname)) return undefined;
  const names = protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy", "HTTP_PROXY"];
  const variable = names.find((name) => env[name]?.trim());
  const given = variable && env[variable]?.trim();
  if (!variable || !given) return undefined;
  const url = given.includes("://") ? given : `http://${given}`;
  if (URL.canParse(url) && /^(https?|socks5):/i.test(url)) return { url, except: env.no_proxy || env.NO_PROXY || "" };
  return { variable, problem: `${variable} must be a proxy's address, such as http://proxy.example:3128.` };
}
