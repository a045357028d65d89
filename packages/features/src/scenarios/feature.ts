import type { Feature } from "@ceteris/runner";
import { addScenarios } from "./command";

export const feature = { commands: { design: [addScenarios] } } satisfies Feature;
