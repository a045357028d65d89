import { choice, type Fields, type Form, type Predicate } from "@ceteris/engine";
import { askForm } from "../ask";
import { parserPrompt } from "../prompts";
import { judgeAt, type RewriteContext } from "../rewrite-context";
import { parseOf } from "../simulated/reading";
import type { Catalogue } from "../traits";
import type { Variety } from "../variety";
import { mentionsIn } from "./mentions";
import type { Original } from "./original";
import { evened } from "./scripts";

const UNSTATED = "unstated";

/** What the parser chooses from where speech has no predicates. */
function generalActs({ seats, terms, inScene }: Original): Catalogue {
  const termNames = terms.map(({ name }) => name);
  const about: Fields = inScene
    ? { target: choice("party", seats) }
    : { target: choice("player", seats), term: choice("term", termNames) };
  const names = ["inform", "accuse", "defend", "ask", "propose", "agree", "disagree"];
  return Object.fromEntries(names.map((name) => [name, about]));
}

/** Every option that an argument ever has, so that the choices give nothing away, and a way to say that none is given. */
function casesFor(original: Original, text: string): Catalogue {
  const statements = mentionsIn(text, []).flatMap(({ kind, name }) => (kind === "statement" ? name : []));
  const open = (form: Form): Form =>
    form.type === "choice"
      ? choice(form.label, [...new Set(form.among ?? statements), UNSTATED], form.among && [...form.among, UNSTATED])
      : form;
  const opened = (fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).map(([name, form]) => [name, open(form)]));
  const catalogue = original.predicate ? original.catalogue() : generalActs(original);
  return Object.fromEntries(Object.entries(catalogue).map(([name, fields]) => [name, opened(fields)]));
}

/** What a reader who sees `text` alone takes it to do; null if no valid answer came. */
export async function parseText(
  context: RewriteContext,
  original: Original,
  text: string,
  variety?: Variety,
): Promise<Predicate | null> {
  const cases = casesFor(original, variety ? evened(text) : text);
  const form: Form = { type: "variant", tag: "predicate", cases };
  return askForm(judgeAt(context, "parser"), form, {
    kind: "parse",
    messages: parserPrompt(cases, original, text, variety),
    simulate: () => parseOf(text, cases, original.terms),
  });
}

function differences(wanted: Predicate, read: Predicate): string[] {
  if (wanted.predicate !== read.predicate) return ["predicate"];
  return Object.keys(wanted).filter((field) => wanted[field] !== read[field]);
}

function notation({ predicate, ...given }: Predicate): string {
  return `${predicate}(${Object.values(given).join(", ")})`;
}

/**
 * The rewrite must give back the predicate and each argument. Speakers often leave one unsaid, so a part that the
 * parser reads the same way in the original is not held against the rewrite. With no predicate, that is the whole test.
 */
export async function parserFaults(
  read: Predicate,
  meant: Predicate | null,
  readOriginal: () => Promise<Predicate | null>,
): Promise<string[] | null> {
  const missed = meant && differences(meant, read);
  if (missed?.length === 0) return [];
  const natural = await readOriginal();
  if (!natural) return null;
  const changed = differences(natural, read);
  const isLost =
    !missed || missed.includes("predicate")
      ? changed.length > 0
      : missed.some((field) => changed.includes("predicate") || changed.includes(field));
  return isLost ? [`Read alone, it says ${notation(read)}, and not ${notation(meant ?? natural)}.`] : [];
}
