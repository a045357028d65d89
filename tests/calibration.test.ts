import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { ceteris, filesIn } from "./bundle.fixture";
import { until } from "./ceteris.fixture";
import { newFolder, newHome } from "./home.fixture";
import { testLab } from "./lab.fixture";

const SMALL = { game: "scene", answers: ["read", "tied"], studies: 3, games: [8], bias: [0] };
const LONG = { studies: 1000, games: [500], bias: [0], replay: ["full"] };

const home = { CETERIS_HOME: newHome() };
let lab = await testLab(home);
async function restart() {
  await lab.close();
  lab = await testLab(home);
}
const doneTasks = (id) => lab.sql(`SELECT number, xmin::text FROM tasks WHERE run_id = '${id}' AND status = 'done'`);

test("goes on after a restart without playing a study twice, and ends as the command does with no database", async () => {
  expect(await lab.api("calibration")).toMatchObject({ status: "none", request: { studies: 20 } });
  // Enough to keep every thread at work past the restart.
  const studies = 2 * Math.min(8, availableParallelism());
  const request = { game: "onuw", studies, games: [6], bias: [0, 1], replay: ["probe"] };
  const { run } = await lab.api("calibration", request);
  expect(run).toMatchObject({ kind: "calibration", status: "running", simulated: true });
  await until(async () => (await doneTasks(run.id)).length > 0);
  await restart();
  const before = await doneTasks(run.id);
  expect(before.length).toBeLessThan(2 * studies);
  expect(await lab.sql("SELECT status FROM runs")).toEqual([{ status: "running" }]);

  const done = await lab.finished("calibration");
  expect(await doneTasks(run.id)).toEqual(expect.arrayContaining(before));
  const cwd = newFolder();
  const flags = `--game onuw --studies ${studies} --games 6 --bias 0,1 --replay probe --threads 2 --json`;
  const { stdout } = await ceteris(["calibrate", ...flags.split(" ")], cwd);
  const { status, run: _, charts, ...result } = done;
  expect(result).toEqual(JSON.parse(stdout));
  expect(filesIn(cwd)).toEqual([]);

  await restart();
  expect(await lab.api("calibration")).toEqual(done);
});

test("is paused, resumed, cancelled, listed and deleted like any run, even in the middle of a study", async () => {
  const earlier = await lab.api("calibration");
  const clicks = await Promise.all([lab.api("calibration", LONG), lab.api("calibration", LONG)]);
  const { id } = clicks.find(({ run }) => run).run;
  expect(await lab.sql("SELECT id FROM runs WHERE status = 'running'")).toEqual([{ id }]);
  expect((await lab.api("calibration", SMALL)).error.message).toContain("running already");

  await lab.api(`runs/${id}/pause`, {});
  await lab.services.scheduler.settled(id);
  expect(await lab.api("calibration")).toMatchObject({
    status: "paused",
    run: { reason: "Paused by request.", progress: { failed: 0 } },
    progress: { studiesDone: 0, studiesPlanned: 1000 },
  });
  expect((await lab.api(`runs/${id}/resume`, {})).status).toBe("running");
  expect((await lab.api("calibration/cancel", {})).status).toBe("cancelled");

  expect(await lab.api(`calibration?id=${earlier.run.id}`)).toEqual(earlier);
  expect((await lab.api("runs")).items).toMatchObject([{ id, page: `/calibration?id=${id}` }, { id: earlier.run.id }]);
  expect((await lab.api(`runs/${id}/delete`, {})).obstacle).toBeNull();
  expect(await lab.api("calibration")).toEqual(earlier);
  expect((await lab.api(`calibration?id=${id}`)).error.code).toBe("not_found");
});

test("gives no rates while even one study in a hundred has failed", async () => {
  const { run } = await lab.api("calibration", { ...SMALL, studies: 50 });
  const whole = await lab.finished("calibration");
  await lab.services.database.query(
    `UPDATE tasks SET status = 'failed', output = NULL, error = 'Out of memory.' WHERE run_id = '${run.id}' AND number = 1;
     UPDATE runs SET status = 'running', finished_at = NULL WHERE id = '${run.id}'`,
  );
  await until(async () => (await lab.api("calibration")).status !== "running");
  expect((await lab.api("calibration")).run).toMatchObject({
    status: "paused",
    reason: expect.stringContaining("Out of memory."),
  });
  await lab.api(`runs/${run.id}/resume`, {});
  expect((await lab.finished("calibration")).conditions).toEqual(whole.conditions);
});
