import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { MEMORY_SETTINGS, V8_FLAGS } from "./tests/process-settings.ts";

/**
 * Long files come first, or the other workers would stand idle until the last one ended. Those that serve the dashboard
 * follow the other commands', and so take over the processes that these have warmed.
 */
const ORDER = [
  /calibrate\.|frozen/,
  // These mostly wait, which costs nothing while those two fill the cores.
  /redis\.test|open\.test|scale-out/,
  // Those that never serve. Playwright slows every promise in its process, so they also come before the browser's.
  /^\/(?!tests\/(browser|budget|command-line|durability|storage))/,
  // Those that serve without a browser, the longest first.
  /durability/,
  /^\/tests\/(?!browser)/,
  // The browser's, the longest first.
  /accessibility|launching|browser\/(scenes|settings)/,
  /./,
];

class InOrder extends BaseSequencer {
  override async sort(files: Parameters<BaseSequencer["sort"]>[0]) {
    const rank = ({ moduleId }: { moduleId: string }) =>
      ORDER.findIndex((pattern) => pattern.test(moduleId.slice(this.ctx.config.root.length)));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/src/**/*.test.ts", "{tests,scripts}/**/*.test.ts"],
    globalSetup: "tests/before-all.ts",
    setupFiles: "tests/each-file.ts",
    // Loading the workspaces and compiling Postgres take longer than most files' tests, so a worker does it once.
    isolate: false,
    experimental: { fsModuleCache: true },
    sequence: { sequencer: InOrder },
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // On two cores, a third worker uses the time that the others spend waiting for a timeout or a lock.
    maxWorkers: 3,
    execArgv: V8_FLAGS,
    env: MEMORY_SETTINGS,
  },
});
