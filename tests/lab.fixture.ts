import { exportRun, restoreBundle } from "@ceteris/features/bundle";
import { openLab } from "@ceteris/lab";
import { until } from "./ceteris.fixture";
import { afterFile, newHome } from "./home.fixture";
import { checkReply } from "./replies.fixture";

/** A lab in this process, on a home of its own, with no settings but `env`. It is closed after the file's last test. */
export async function testLab(env = {}) {
  const lab = await openLab({ ...env, CETERIS_HOME: env.CETERIS_HOME ?? newHome() });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= lab.close());
  afterFile(close);

  /** Every reply that a test gets is checked against its route's schema. */
  async function handle(request) {
    const response = await lab.handle(request);
    await checkReply(request, response);
    return response;
  }
  /** A POST if there is a body, and otherwise a GET. The path follows `/api/`. */
  function send(path, body) {
    const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    return handle(new Request(`http://localhost/api/${path}`, body ? post : undefined));
  }
  /** The reply's JSON, which has an `error` if the request was refused. */
  const api = async (path, body) => (await send(path, body)).json();
  /** Works on every running run until the reply at `path` says that it is done, and gives that reply. */
  const finished = (path) =>
    until(async () => {
      await lab.joinRuns();
      let reply = await api(path);
      if (reply.status === "running") reply = await lab.services.scheduler.settled(reply.id).then(() => api(path));
      return reply.status === "done" && reply;
    });
  const bundles = {
    export: (name, folder, options?) => exportRun(lab.services, name, folder, options),
    restore: (bundle, name?) => restoreBundle(lab.services, bundle, name),
  };
  return { ...lab, ...bundles, close, handle, send, api, finished };
}
