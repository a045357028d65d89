import { PLAIN } from "./plain";
import type { Skin } from "./skin";

export const onuw: Skin = { ...PLAIN };
