import { counted, gameNamed } from "@ceteris/experiment";
import { type RunState, runStateOf, runStateSchema, type Services, scoresOf } from "@ceteris/runner";
import { clustersOfRun, type Database, type GameEntry } from "@ceteris/store";
import { ORACLE } from "@ceteris/wording/refiner";
import { z } from "zod";
import { settingsOf } from "./check";
import type { Tournament } from "./launch";
import { lineUpSchema, tournamentSettingsSchema } from "./spec";
import { type PlayedGame, type Standings, standingsOf, standingsSchema } from "./standings";
import { placeOf } from "./table";
import { totalsOf, totalsSchema } from "./totals";

export const tournamentSummarySchema = runStateSchema
  .extend({ name: z.string(), settings: tournamentSettingsSchema })
  .meta({ id: "TournamentSummary" });
export type TournamentSummary = z.output<typeof tournamentSummarySchema>;

export const tournamentResultSchema = tournamentSummarySchema.extend({
  ...totalsSchema.shape,
  ...standingsSchema.shape,
  lineUps: z.array(totalsSchema.extend({ lineUp: lineUpSchema })),
  notes: z.array(z.string()).describe("What a reader of these figures must know."),
});
export type TournamentResult = z.output<typeof tournamentResultSchema>;

async function playedGames(database: Database, { id, spec }: Tournament): Promise<PlayedGame[]> {
  const played = await database.query<PlayedGame & Pick<GameEntry, "gameId" | "status">>(
    `SELECT e.number, e.status, g.id AS "gameId", g.seats, g.result FROM run_games e JOIN games g ON g.id = e.game_id
     WHERE e.run_id = $1 AND e.status = 'done' ORDER BY e.number`,
    [id],
  );
  const clusters = await clustersOfRun(database, { id, spec });
  for (const one of played) one.cluster = clusters[one.number - 1];
  if (gameNamed(spec.game).scores) for (const one of played) one.scores = await scoresOf(database, spec, one);
  return played;
}

function notesOf({ status, spec, looks }: Tournament, state: RunState, { deals, clusters }: Standings): string[] {
  const sizes = looks.filter(({ cause }) => cause === "extended").map(({ size }) => size / spec.lineUps.length);
  const { invalidAnswers, modelCalls } = state;
  return [
    status !== "done" &&
      `Unfinished: ${deals} of ${spec.deals} deals are complete. Short games end first, so these figures may be biased, and stopping on them voids the p-values.`,
    status === "done" &&
      deals < spec.deals &&
      `${spec.deals - deals} of ${spec.deals} deals are left out, since one of their games failed or got no scores.`,
    clusters < deals &&
      `The ${deals} deals are ${counted(clusters, "cluster")}: deals that share a scenario, or hold identical games, count as one in every interval and test.`,
    sizes.length > 0 &&
      `It was extended from ${sizes.join(" and from ")} deals, when its results could be seen. The p-values don't allow for that.`,
    invalidAnswers > 0 &&
      `${invalidAnswers} of ${modelCalls} answers were invalid. A move with no valid answer is made by default, and counts towards its entrant's results.`,
    ...spec.entrants.map(({ name, refiner }) => refiner !== undefined && refiner.bestOf > 1 && `${name}: ${ORACLE}`),
  ].filter((note) => note !== false);
}

export async function summaryOf(services: Services, run: Tournament): Promise<TournamentSummary> {
  return { ...(await runStateOf(services, run)), name: run.spec.name, settings: settingsOf(run.spec) };
}

export async function resultOf(services: Services, run: Tournament): Promise<TournamentResult> {
  const { spec } = run;
  const summary = await summaryOf(services, run);
  const played = await playedGames(services.database, run);
  const standings = standingsOf(spec, played);
  const lineUps = spec.lineUps.map((lineUp, index) => {
    const own = played.filter(({ number }) => placeOf(spec, number).lineUp === index + 1);
    return { lineUp, ...totalsOf(spec, own) };
  });
  return {
    ...totalsOf(spec, played),
    ...summary,
    ...standings,
    lineUps,
    notes: notesOf(run, summary, standings),
  };
}
