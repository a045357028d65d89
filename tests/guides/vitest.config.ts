// The guides are followed apart from `npm test`, since they need R and pandas and take a minute more.
import { defineConfig } from "vitest/config";
import suite from "../../vitest.config.ts";

export default defineConfig({ test: { ...suite.test, include: ["tests/guides/*.guide.ts"] } });
