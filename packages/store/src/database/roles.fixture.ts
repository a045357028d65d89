// What the tests' other processes do. Each reports on standard output.
import { openQueues } from "../on-demand";
import { openRedis } from "../redis/open";
import { openDatabase } from "./open";

const [role = "", json = ""] = process.argv.slice(2);
const options = JSON.parse(json);
const forever = () => new Promise<void>(() => setInterval(() => {}, 1000));
const { signal } = new AbortController();

const roles: Record<string, () => Promise<void>> = {
  async write() {
    const database = await openDatabase(options);
    await database.claim("run");
    for (let n = 0; ; n++) {
      await database.query("INSERT INTO passages VALUES ($1, 'child') ON CONFLICT DO NOTHING", [`child ${n}`]);
      console.log(`child ${n}`);
    }
  },
  async "take-job"() {
    const queues = await openQueues(options.redisUrl);
    await queues.work(options.runId, 1, () => {
      console.log("working");
      return forever();
    });
  },
  async "open-and-close"() {
    const database = await openDatabase(options);
    const queues = await openQueues(options.redisUrl);
    const limits = options.redisUrl ? await openRedis(options.redisUrl) : undefined;
    await limits?.slots.acquire("left", 1, signal);
    await queues.add("left", [{ kind: "baseline", runId: "left", number: 1 }]);
    await new Promise((started) => queues.work("left", 2, () => new Promise(started)));
    await queues.work("idle", 2, async () => {});
    await database.claim("left");
    await database.prisma.run.count();
    await queues.close();
    await limits?.close();
    await database.close();
    // This timer can fire only while something else keeps the process alive.
    setTimeout(() => process.exit(7), 1500).unref();
  },
  async "hold-limits"() {
    const limits = await openRedis(options.redisUrl);
    await limits.slots.acquire("held", 1, signal);
    console.log("holding");
    await forever();
  },
};
await roles[role]?.();
