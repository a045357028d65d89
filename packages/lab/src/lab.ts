import type { StudyInput } from "@ceteris/experiment";
import { launchStudy, resultOf, type StudyResult } from "@ceteris/features/study";
import type { Environment } from "@ceteris/models";
import { type Following, follow, openServices, refreshTables, type Services } from "@ceteris/runner";
import { readOnly, runningRuns } from "@ceteris/store";

/** What a researcher can do. A process opens one. */
export interface Lab {
  /** For the functions of a feature's own folder, such as `@ceteris/features/validation`. */
  services: Services;
  /** Answers a request to the JSON API. */
  handle(request: Request): Promise<Response>;
  /** Starts, resumes or extends a study, and follows it until it ends or pauses. */
  run(study: StudyInput, following?: Following): Promise<StudyResult>;
  /** Joins every run that is running, whoever started it. */
  joinRuns(): Promise<void>;
  /** Runs one read-only statement. */
  sql(statement: string): Promise<Record<string, unknown>[]>;
  /** Waits for the calls in flight, and lets go of the database. Runs stay as they are. */
  close(): Promise<void>;
}

export async function openLab(env: Environment, logLevel?: string): Promise<Lab> {
  return labOf(await openServices(env, logLevel));
}

export function labOf(services: Services): Lab {
  const { database, scheduler, log } = services;
  const refresh = (): Promise<unknown> =>
    refreshTables(database).catch((error: Error) => log.warn({ error: error.message }, "a derived table is stale"));
  let refreshed: Promise<unknown> | undefined;
  return {
    services,
    async handle(request): Promise<Response> {
      // Most commands answer no request, and start sooner without the HTTP app.
      const { app } = await import("./api/app");
      return app.fetch(request, { services, signal: request.signal });
    },
    run: async (study, following = {}) =>
      resultOf(database, await follow(services, await launchStudy(services, study), following), null),
    async joinRuns(): Promise<void> {
      try {
        for (const run of await runningRuns(database)) scheduler.join(run);
        // For those who query a Postgres server with tools of their own.
        refreshed ??= refresh();
      } catch (error) {
        log.error({ error: (error as Error).message }, "the runs can't be listed");
      }
    },
    async sql(statement): Promise<Record<string, unknown>[]> {
      await refresh();
      return readOnly(database, statement);
    },
    async close(): Promise<void> {
      await refreshed;
      await services.close();
    },
  };
}
