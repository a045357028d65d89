// Runs the built command again and again in one process. That saves about three seconds each time, as the libraries
// stay loaded and Postgres stays compiled. Only the entry file, which builds the program, is loaded anew.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { LRUCache } from "lru-cache";

const require = createRequire(import.meta.url);

// A command must find in the database what an earlier one stored, and never in that one's caches.
const caches = new Set();
const { set } = LRUCache.prototype;
LRUCache.prototype.set = function (...entry) {
  caches.add(this);
  return set.apply(this, entry);
};

let commands = 0;

process.on("disconnect", () => process.exit(1));
process.on("message", async ({ cli, args, cwd, env, lastWords }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
  // A command tells of a restore only if that happened since its process began.
  Object.defineProperty(performance, "timeOrigin", { value: Date.now(), configurable: true });

  // As in a process of its own, the command ends only when it has left nothing that keeps the process alive.
  process.channel.unref();
  let returned = false;
  process.once("beforeExit", () => {
    if (!returned) throw new Error("The command is waiting for something that will never happen.");
    process.channel.ref();
    for (const cache of caches) cache.clear();
    caches.clear();
    // This module remembers Next's server, and would hand the closed one to the next `serve`.
    delete require.cache[require.resolve("next/dist/server/lib/render-server")];
    for (const signal of ["SIGINT", "SIGTERM"]) process.removeAllListeners(signal);
    for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners("error").write(lastWords);
    process.send({ status: process.exitCode ?? 0, bytes: process.memoryUsage.rss() });
    process.exitCode = undefined;
  });
  await import(`${pathToFileURL(cli)}?command=${++commands}`);
  returned = true;
});
