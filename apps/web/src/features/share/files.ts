import { type Replies, unpack } from "./unpack";

/** The data files lie beside this script. */
const HERE = (document.currentScript as HTMLScriptElement).src;

const read = new Map<string, Promise<Replies>>();
const arrived = new Map<string, string>();

Object.assign(globalThis, { ceterisData: (name: string, base64: string) => arrived.set(name, base64) });

async function load(name: string): Promise<Replies> {
  const script = Object.assign(document.createElement("script"), { src: new URL(`${name}.js`, HERE).href });
  await new Promise((resolve) => document.head.append(Object.assign(script, { onload: resolve, onerror: resolve })));
  script.remove();
  const base64 = arrived.get(name);
  if (arrived.delete(name)) return unpack(base64 as string);
  read.delete(name);
  throw new Error(`The site's file ${name}.js could not be read. Reload the page, or copy the whole folder again.`);
}

/** Each file is loaded when it is first needed. */
export function readFile(name: string): Promise<Replies> {
  if (!read.has(name)) read.set(name, load(name));
  return read.get(name) as Promise<Replies>;
}
