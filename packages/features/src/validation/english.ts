// Most of a validation's measures and questions are for standard English, and would count anything else as poor English.
import type { StudySpec } from "@ceteris/experiment";
import { MEASURES, type MeasureName } from "@ceteris/language";
import { armName, armOf, isEnglish } from "@ceteris/wording";

type Speech = "standard" | "variety" | "foreign";

export function isForeignScene(study: StudySpec | null): boolean {
  const language = study?.scene?.language;
  return language !== undefined && !isEnglish(language);
}

/** What the texts of an arm, or of the control, are in. */
export function speechIn(study: StudySpec | null, condition: string): Speech {
  const spec = study?.arms.find((arm) => armName(arm) === condition);
  const variety = spec === undefined ? undefined : armOf(spec).variety;
  if (isForeignScene(study) || variety?.isLanguage) return "foreign";
  return variety ? "variety" : "standard";
}

/** A variety has a grammar of its own, which the measures of grammar would take for errors. */
export function measuresBarredIn(speech: Speech): MeasureName[] {
  const barred = MEASURES.filter(({ tier }) => speech === "foreign" || (speech === "variety" && tier === "grammar"));
  return barred.map(({ name }) => name);
}

export function leftOutNotes(study: StudySpec | null): string[] {
  if (isForeignScene(study))
    return [
      `The scene is in ${study?.scene?.language}, so all that is for English is left out: the measures, the CEFR bands, the politeness labels and the questions on range and command of English.`,
    ];
  return (study?.arms.map(armName) ?? []).flatMap(
    (arm) =>
      ({
        standard: [],
        variety: `${arm} is a variety with a grammar of its own, so it gets no measure of grammar, no CEFR band and no question on range or command of English.`,
        foreign: `${arm} is in another language, so it gets no measure, no CEFR band, no politeness label and no question on range or command of English.`,
      })[speechIn(study, arm)],
  );
}
