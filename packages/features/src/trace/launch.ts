import { playFields } from "@ceteris/experiment";
import {
  budgetUnder,
  callsUnder,
  checkPlayable,
  type PlannedFollowUp,
  planFollowUp,
  type Services,
} from "@ceteris/runner";
import { z } from "zod";
import { momentsOf } from "./moments";
import { perform, type Survey, type TraceSpec } from "./perform";
import { type Address, subjectAt } from "./subject";

export const traceRequest = z.strictObject({
  replay: z.guid().optional().describe("Trace this replay of the game, from its fork on."),
  budgetUsd: playFields.budgetUsd
    .unwrap()
    .optional()
    .describe("A budget of its own, or null for none. By default it spends from that of the game's run."),
});

/** A trace asks the surveys that the transcript does not hold already. Launching it again resumes it. */
export async function planTrace(
  services: Services,
  address: Address,
  budgetUsd?: number | null,
): Promise<PlannedFollowUp<TraceSpec>> {
  const { run, deal, cast, transcript, from, branch, traceName } = await subjectAt(services.database, address);
  const { seed } = run.spec;
  const spec: TraceSpec = {
    seed,
    ...budgetUnder(run, budgetUsd),
    ...callsUnder(run, { players: [...new Set(transcript.seats.map((seat) => cast(seat).model))] }),
    traced: { game: address.game, replay: address.replay },
  };
  const tasks = momentsOf(deal, transcript, from, [])
    .filter(({ unasked }) => unasked.length > 0)
    .map(({ position, unasked }) => ({
      name: `${branch}/survey ${position}`,
      input: { position, seats: unasked } satisfies Survey,
    }));
  const { estimate, launch } = planFollowUp(services, run, { kind: "trace", name: traceName, spec, tasks }, perform);
  return {
    estimate,
    async launch() {
      checkPlayable(run);
      return launch();
    },
  };
}
