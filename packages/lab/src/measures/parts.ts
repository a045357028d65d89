import { LANGUAGETOOL } from "./languagetool";
import type { OptionalPart } from "./part";
import { COLA, SYNTAX } from "./python-parts";

export const OPTIONAL_PARTS: readonly OptionalPart[] = [SYNTAX, LANGUAGETOOL, COLA];
