import type { Environment } from "@ceteris/models";
import { openContext, type Services } from "./context";
import { features } from "./features";
import { createScheduler } from "./scheduler/scheduler";
/** Opens the database, the queue and the way to the models. Closing waits for the calls in flight, and leaves runs as they are. */
export async function openServices(env: Environment, logLevel = "warn"): Promise<Services> {
  const host = features()
    .find(({ modelHost }) => modelHost)
    ?.modelHost?.(env);
  const context = await openContext(env, logLevel, host);
  const services: Services = {
    ...context,
    scheduler: createScheduler(context),
    async close(): Promise<void> {
      await services.scheduler.stop();
      await context.close();
    },
  };
  return services;
}
