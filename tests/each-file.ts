// Vitest runs this before each file of tests. A worker runs many files, so none may leave anything behind.
import { afterAll, vi } from "vitest";
import { endFile } from "./home.fixture";

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  await endFile();
});
