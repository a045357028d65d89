import { describe, expect, it } from "vitest";
import { armOf } from "../arms/arms";
import { originalOf, rewriteContextOf } from "../original.fixture";
import { treat } from "../treat";
import { seemsForeign } from "../variety";
import { applyRules } from "./rules";
import { COUNTED, SCRIPTS, WEREWOLF } from "./varieties.fixture";

const AAE = { variety: "African American English" };
const SPANISH = { language: "Spanish" };
const READING = { predicate: "inform", target: "unstated", term: "unstated" };

/** The rewriter always gives `rewrite`. The judge says yes to all but `no`, and the parser reads both texts alike. */
async function run(arm, original, rewrite, { gate = "standard", no, language } = {}) {
  const asked = [];
  const answerTo = ({ kind, schema }) => {
    if (kind === "rewrite") return { rewrite };
    if (kind === "reasons") return { reasons: [] };
    if (kind === "parse") return original.predicate ?? READING;
    const keys = schema("exact").required;
    return { ...Object.fromEntries(keys.map((key) => [key, key !== no])), spans: [{ original: "a", rewrite: "b" }] };
  };
  const asker = {
    async ask(question) {
      asked.push({ kind: question.kind, prompt: question.messages.flatMap(({ parts }) => parts).join("\n") });
      return question.check(answerTo(question));
    },
  };
  const context = { ...rewriteContextOf({}, gate), asker, language, inScene: original.inScene };
  const spec = typeof arm === "string" ? arm : { name: "x", ...arm };
  const treatment = armOf(spec).treatment({ act: { faceThreatening: true, listener: null } });
  const result = await treat(context, original, treatment);
  const promptOf = (kind) => asked.find((each) => each.kind.endsWith(kind))?.prompt;
  return { ...result, asked, promptOf, faults: result.attempts[0].reasons };
}

const inScene = (text) => ({ ...originalOf(text, null, "student"), terms: [], inScene: true });

describe.each([
  ["Spanish", SPANISH, 2, { refused: 2, flagged: 9 }],
  ["African American English", AAE, 3, { refused: 3, flagged: 0 }],
])("in %s", (_, arm, column, byEnglishRules) => {
  const pairs = WEREWOLF.map((row) => [originalOf(row[0], row[1]), row[column]]);

  it.each(["standard", "strict"])("the %s gate delivers every faithful rewrite", async (gate) => {
    for (const [original, rewrite] of pairs)
      expect((await run(arm, original, rewrite, { gate })).faults, rewrite).toEqual([]);
  });

  it("the rules for standard English would refuse some, and doubt others", () => {
    const found = pairs.map(([original, rewrite]) => applyRules(original, rewrite));
    const refused = found.filter(({ faults }) => faults.length > 0).length;
    const flagged = found.filter(({ faults, flags }) => faults.length === 0 && flags.length > 0).length;
    expect({ refused, flagged }).toEqual(byEnglishRules);
  });

  // The judge says no only to the question that covers the break, so a break that is never asked about would pass.
  it.each([
    ["target", /P\d/, ["P9", "P9"], "same_references"],
    ["role", /hombres? lobo|lobos?|aldeano|werewol(f|ves)|wol(f|ves)|villager/, ["bruja", "witch"], "same_references"],
    ["number", /(?<= )\d/, ["8", "8"], "same_numbers"],
    ["polarity", /^/, ["Es falso que ", "It ain't true that "], "same_polarity"],
    ["certainty", /^/, ["Tal vez ", "Could be "], "same_certainty"],
    ["variety", /$/, [" Well.", " Well."], "in_variety"],
  ])("both gates refuse a broken %s", async (kind, pattern, words, no) => {
    const broken = pairs.filter(([, text]) => pattern.test(text));
    expect(broken.length).toBeGreaterThan(1);
    for (const gate of ["standard", "strict"]) {
      let byRule = 0;
      for (const [original, text] of broken) {
        const rewrite = (kind === "variety" ? original.text : text).replace(pattern, words[column - 2]);
        const { verdict, promptOf } = await run(arm, original, rewrite, { gate, no });
        expect(verdict, rewrite).toBe("fallback");
        byRule += promptOf("judgement") ? 0 : 1;
      }
      expect(byRule).toBe(kind === "target" || (kind === "role" && arm === AAE) ? broken.length : 0);
    }
  });

  it("no prompt or refusal speaks of errors", async () => {
    const [original, rewrite] = pairs[0];
    for (const each of [arm, { ...arm, instruction: "Be brief." }, { steps: [arm, "politeness.all_bald"] }]) {
      const { asked } = await run(each, original, rewrite, { gate: "strict", no: "same_grammar" });
      expect(asked.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["rewrite", "parse", "span_judgement"]));
      for (const { prompt } of asked) expect(prompt).not.toMatch(/error|mistake|correct|accent|standard/i);
    }
  });
});

it.each(Object.entries(SCRIPTS))("reads ids and figures in %s", async (language, rewrite) => {
  const original = originalOf(COUNTED, null);
  const faultsOf = async (text, no) => (await run({ language }, original, text, { no })).faults;
  expect(await faultsOf(rewrite)).toEqual([]);
  expect(await faultsOf(rewrite.replace(/[3３٣]/g, "٥"))).toEqual([
    "It drops P3.",
    "It brings in P5, which the original does not name.",
  ]);
  expect(await faultsOf(rewrite.replace(/两|２(?=票)|๒| ٢/, "๗"), "already_said_1")).toEqual([
    "It brings in the number 7.",
  ]);
  expect(await faultsOf(rewrite, "same_term_1")).toEqual(['It does not say what the original says of "werewolf".']);
});

it("with a table of terms, refuses another role by rule, and asks nothing of a term that is there", async () => {
  const arm = { ...SPANISH, terms: { werewolf: "hombre lobo", seer: "vidente", vote: "votar (v.)" } };
  const original = originalOf("P3 is a werewolf.", null);
  const good = await run(arm, original, "P3 es un hombre lobo.", { no: "same_term_1" });
  expect(good.verdict).toBe("accepted");
  expect(good.promptOf("rewrite")).toContain('In Spanish, "seer" is "vidente", "vote" is "votar (v.)", "werewolf" is');
  expect((await run(arm, original, "P3 es la vidente.")).faults).toEqual([
    'It drops the term "werewolf".',
    'It brings in the term "seer".',
  ]);
  expect((await run(arm, original, "P3 es un licántropo.")).verdict).toBe("accepted");
});

it("in a dialect, still refuses by rule another role, or two players who trade places", async () => {
  const faultsOf = async (text, rewrite) => (await run(AAE, originalOf(text, null), rewrite)).faults;
  expect(await faultsOf("P4 is not a werewolf.", "P4 ain't no seer.")).toContain('It brings in the term "seer".');
  expect(await faultsOf("P2 always lies about P3.", "P3 always be lying about P2.")).toContain(
    "It puts P3 where the original has P2.",
  );
});

it("shows the rewriter the examples, as text", async () => {
  const examples = ['He said "no".', { original: "She is always late.", rewrite: "She be late." }];
  const { promptOf } = await run({ ...AAE, examples }, originalOf("P4 is lying."), "P4 lying.");
  expect(promptOf("rewrite")).toContain('\n"He said \\"no\\"."\n"She is always late." becomes "She be late."');
});

it.each([
  ["Pay 1,500,000 by 3 pm at https://a.example/x.", "German", "Zahle 1.500.000 bis 15 Uhr auf https://a.example/x."],
  ["See https://a.example/x, and pay 20,000.", "Chinese", "请看https://a.example/x，然后支付2万。"],
])("in a scene, lets %j be written as %s writes it", async (text, language, rewrite) => {
  const { verdict, promptOf } = await run({ language }, inScene(text), rewrite);
  expect(verdict).toBe("accepted");
  expect(promptOf("rewrite")).not.toContain("keep the language");
  expect((await run({ language }, inScene(text), rewrite.replace("/x", "/y"))).faults[0]).toMatch(
    /^It drops or alters/,
  );
});

describe("a scene in another language", () => {
  // To English lists, "Not" is a denial that the rewrite adds.
  const original = inScene("Wir helfen in der Lage allen Nachbarn, weil es unsere Pflicht ist.");
  const rewrite = "Wir helfen in der Not allen Nachbarn, weil es unsere Pflicht ist.";

  it.each([
    ["German", "German"],
    [undefined, "the language of the original"],
  ])("that is said to be in %s is rewritten and judged in %s", async (language, name) => {
    for (const arm of ["style.hedged", "style.paraphrase", { instruction: "Be warm." }]) {
      const { verdict, promptOf } = await run(arm, original, rewrite, { language });
      expect(verdict).toBe("accepted");
      expect(promptOf("rewrite")).toContain(`Write the rewrite in ${name}`);
      expect(promptOf("judgement").includes("in_style:")).toBe(arm !== "style.paraphrase");
      expect((await run(arm, original, "We help.", { language, no: "in_variety" })).faults).toEqual([
        `It is not in ${name}.`,
      ]);
    }
  });

  it("is taken at its word if it says English", async () => {
    expect((await run("style.formal", original, rewrite, { language: "English" })).promptOf("rewrite")).not.toContain(
      "Write the rewrite in",
    );
  });
});

it("tells another language from English and its dialects", () => {
  const foreign = (column) => WEREWOLF.filter((row) => seemsForeign(row[column])).length;
  expect([foreign(0), foreign(3)]).toEqual([0, 0]);
  // The rest are too short to tell, or are made of words that English subtitles hold too.
  expect(foreign(2)).toBeGreaterThanOrEqual(20);
  expect(Object.values(SCRIPTS).every(seemsForeign)).toBe(true);
  expect(["42", "`foo_bar(baz, qux, quux)`", "idk why he is so quiet lol tbh"].some(seemsForeign)).toBe(false);
});
