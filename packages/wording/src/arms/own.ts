// The arm of each change that a researcher can write for themselves.
import type { Arm, Edit, Style } from "../arm";
import { refinerArm } from "../refiner/arm";
import { asIfInVariety, placeholder } from "../simulated/manners";
import { isEnglish, type Variety } from "../variety";
import { type ArmStep, isOwnRewrite } from "./custom";
import { grammarClause } from "./styles";

function otherWordingArm(name: string, say: string): Arm {
  return {
    name,
    summary: `The researcher's own wording, ${JSON.stringify(say)}.`,
    isGiven: true,
    treatment({ otherWording }) {
      const words = otherWording?.(say);
      return words ? { kind: "edit", condition: name, apply: () => words } : null;
    },
  };
}

function fixedArm(name: string, { prefix = "", suffix = "", per = "utterance" }: ArmStep): Arm {
  const parts = [prefix && `${JSON.stringify(prefix)} before`, suffix && `${JSON.stringify(suffix)} after`];
  return {
    name,
    summary: `The fixed text ${parts.filter(Boolean).join(" and ")} each ${per}.`,
    ...(prefix + suffix && { isGiven: true }),
    ...(per === "turn" && { needs: ["edges"] }),
    treatment({ edges }): Edit | null {
      const { first = true, last = true } = (per === "turn" && edges) || {};
      const [before, after] = [first ? prefix : "", last ? suffix : ""];
      return before + after ? { kind: "edit", condition: name, apply: (text) => `${before}${text}${after}` } : null;
    },
  };
}

function varietyIn({ variety, language, examples, terms }: ArmStep): Variety | undefined {
  const name = variety ?? language;
  if (!name) return undefined;
  const isNamedInFull = !language || name.toLowerCase().includes(language.toLowerCase());
  return {
    name: isNamedInFull ? name : `${language} (${name})`,
    isLanguage: language !== undefined && !isEnglish(language),
    ...(examples && { examples }),
    ...(terms && { terms }),
  };
}

/** A summary is printed in tables and reports, so it quotes only a long prompt's start. */
const LONG_PROMPT = /^(.{600}).+$/su;

function rewritingArm(name: string, step: ArmStep): Arm {
  const { instruction, prompt, system, waive, language, examples } = step;
  const variety = varietyIn(step);
  const written = [system, prompt].filter(Boolean).join("\n");
  // A prompt of one's own is all that can tell the judge what style was asked for, unless a variety does.
  const asked = instruction ?? (variety ? "" : written);
  const style: Style = {
    kind: "rewrite",
    condition: name,
    instruction: asked,
    ...(asked === "" && { varies: ["register"] }),
    ...(prompt ? { prompt: { system, user: prompt } } : { correctness: grammarClause(waive) }),
    waive,
    variety,
    simulate: variety ? asIfInVariety : placeholder,
  };
  const shown = examples ? `, which is shown ${examples.length} ${examples.length > 1 ? "examples" : "example"}` : "";
  const summary = [
    variety && `${language ? "Translated into" : "Put into"} ${variety.name} by a model${shown}.`,
    instruction,
    prompt && `Rewritten by the researcher's own prompt, ${JSON.stringify(written.replace(LONG_PROMPT, "$1…"))}.`,
  ];
  return {
    name,
    summary: summary.filter(Boolean).join(" "),
    waive,
    ...(variety && { variety, question: `Which speaker is speaking ${variety.name}?` }),
    treatment: () => style,
  };
}

export function ownArm(name: string, step: ArmStep): Arm {
  if (step.say) return otherWordingArm(name, step.say);
  if (step.refiner) return refinerArm(name, step.refiner, step.gate ?? true);
  return isOwnRewrite(step) ? rewritingArm(name, step) : fixedArm(name, step);
}
