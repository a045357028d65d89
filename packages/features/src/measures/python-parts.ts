import { join } from "node:path";
import { sentences, words } from "@ceteris/language";
import { mean } from "@ceteris/stats";
import type { OptionalPart, Taken } from "./part";
import { runInstaller } from "./programs";
import { askPython, installPython, pythonIn } from "./python";

const PIPELINE = "en_core_web_sm";
const COLA_MODEL = "textattack/roberta-base-CoLA";

async function describe(folder: string, args: string[], request: object): Promise<string> {
  const [reply] = await askPython<{ description: string }>(folder, args, [request]);
  return reply?.description ?? "";
}

export const SYNTAX: OptionalPart = {
  name: "syntax",
  label: "Syntax (spaCy)",
  needs: "It needs Python 3.11 or conda.",
  async install(folder): Promise<string> {
    if ((await installPython(folder, "syntax", [`spacy-model-${PIPELINE}=3.8`])) === "pip")
      await runInstaller(pythonIn(folder), ["-m", "spacy", "download", PIPELINE]);
    return describe(folder, ["describe-parser"], {});
  },
  async take(folder, _env, texts): Promise<Taken[]> {
    const requests = texts.map((text) => ({ text }));
    const replies = await askPython<Taken & { clauses: number }>(folder, ["syntax"], requests);
    // Every rate is over the same words, which are not spaCy's tokens.
    return replies.map((reply, at) => ({ ...reply, clauses: (100 * reply.clauses) / words(texts[at] ?? "").length }));
  },
};

export const COLA: OptionalPart = {
  name: "cola",
  label: "Acceptability (CoLA)",
  needs: "It needs Python 3.11 or conda, and a few GB for PyTorch.",
  async install(folder, { model = COLA_MODEL }): Promise<string> {
    await installPython(folder, "cola", ["pytorch-cpu>=2.6", "transformers>=4.50"]);
    return describe(folder, ["fetch-classifier", join(folder, "model")], { model });
  },
  async take(folder, _env, texts): Promise<Taken[]> {
    const split = texts.map(sentences);
    const requests = split.flat().map((text) => ({ text }));
    const replies = await askPython<{ chance: number }>(folder, ["acceptability", join(folder, "model")], requests);
    return split.map(({ length }) => ({ acceptability: mean(replies.splice(0, length).map(({ chance }) => chance)) }));
  },
};
