import type { Feature } from "@ceteris/runner";
import { addDoctor } from "./command";
import { addSetUp } from "./set-up-command";

export const feature = { commands: { setUp: [addDoctor, addSetUp] } } satisfies Feature;
