import { homedir } from "node:os";
import { InputError } from "@ceteris/input";
import { type Environment, listProviders } from "@ceteris/models";
import { parse } from "dotenv";
import { closest, distance } from "fastest-levenshtein";

const PATHS = ["CETERIS_HOME", "CETERIS_SUBTLEX"];
const SETTINGS = [
  ...PATHS,
  ...["CETERIS_LOG", "CETERIS_TOKEN", "CETERIS_PUBLISH", "CETERIS_TIMEOUT_SECONDS", "CETERIS_OUTAGE_SECONDS"],
  ...["CETERIS_PYTHON", "CETERIS_PRECISION"],
  ...["DATABASE_URL", "REDIS_URL", "LANGUAGETOOL_URL"],
];
const OF_A_PROVIDER = /^([A-Z][A-Z0-9_]*)_(BASE_URL|API_KEY)$/;
/** A name at the start of a line, also after what a shell needs before it. */
const NAMED = /^\s*(?:(?:export|set|setx)\s+"?|\$env:)?([\w.-]+)/i;

function isOurs(name: string): boolean {
  return SETTINGS.includes(name) || OF_A_PROVIDER.test(name);
}

/** The setting that a name was probably meant to be. The file may serve other programs too, so it must be close. */
function meantBy(name: string, env: Environment): string | null {
  const providers = listProviders(env)
    .map((provider) => provider.name.toUpperCase().replaceAll("-", "_"))
    .filter((provider) => provider !== "SIM" && provider !== "HF");
  const known = [...SETTINGS, ...providers.flatMap((provider) => [`${provider}_BASE_URL`, `${provider}_API_KEY`])];
  if (known.includes(name)) return null;
  const usual = name
    .replace(/[.-]/g, "_")
    .replace(/_?(API_?KEY)$|_KEY$/, "_API_KEY")
    .replace(/_?(BASE_?URL|API_BASE|API_URL)$|_URL$/, "_BASE_URL");
  const near = [name, usual]
    .map((each) => ({ each, setting: closest(each, known) }))
    .find(({ each, setting }) => distance(each, setting) <= 2);
  if (near) return near.setting;
  if (name.endsWith("BASEURL")) return usual;
  if (!name.startsWith("CETERIS_")) return null;
  return SETTINGS.find((setting) => setting.startsWith(name)) ?? closest(name, SETTINGS);
}

/** What a `.env` file sets, and a warning for each name that looks like a slip. No message repeats a value. */
export function parseEnvFile(
  text: string,
  fileName: string,
  outer: Environment,
): { settings: Environment; warnings: string[] } {
  const lines = text.split(/\r\n|\n|\r/);
  const parsed = parse(text);
  const settings: Environment = { ...parsed };
  const seen = new Map<string, { line: number; value: string }>();
  const strangers: { name: string; place: string }[] = [];
  for (const [index, line] of lines.entries()) {
    const [start = "", written = ""] = NAMED.exec(line) ?? [];
    const name = written.toUpperCase();
    const place = `${fileName}, line ${index + 1}`;
    if (Object.hasOwn(parsed, written)) strangers.push({ name, place });
    if (!isOurs(name)) continue;
    // Alone, a line can't swallow the next. In double quotes, the \n of C:\new would be a line break.
    const value = parse(line)[written]?.replaceAll("\n", "\\n").replaceAll("\r", "\\r");
    if (value === undefined) throw new InputError(`${place}: write it as ${name}=value.`);
    if (/^\s*[=:]\s*(?![\s"'`])[^#]*[^#\s]#/.test(line.slice(start.length)))
      throw new InputError(
        `${place}: the # in ${name} would start a comment. Quote the value, or put a space before the #.`,
      );
    if (/^["'“‘]/.test(value))
      throw new InputError(`${place}: the value of ${name} needs two straight quotes, or none.`);
    const earlier = seen.get(name);
    if (earlier?.value && earlier.value !== value)
      throw new InputError(`${place}: ${name} has another value on line ${earlier.line}. Remove one.`);
    seen.set(name, { line: index + 1, value });
    settings[name] = PATHS.includes(name) ? value.replace(/^~(?=$|[\\/])/, () => homedir()) : value;
  }
  const env = { ...settings, ...outer };
  const warnings = strangers.flatMap(({ name, place }) => {
    const meant = meantBy(name, env);
    return meant && !env[meant] ? `${place}: ${name} is not a setting. Did you mean ${meant}?` : [];
  });
  return { settings, warnings };
}
