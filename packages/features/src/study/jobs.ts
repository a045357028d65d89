import { allOrFail } from "@ceteris/agents";
import {
  type CheckTask,
  castOf,
  conditionOf,
  conditionsOf,
  dealOf,
  lenderOf,
  performCheck,
  replayConditions,
  roundPlanner,
  type StudySpec,
} from "@ceteris/experiment";
import {
  type GameSetup,
  ofTasks,
  openGame,
  type Performers,
  playGame,
  type RunSession,
  replayPerformer,
} from "@ceteris/runner";
import { saveUnits } from "@ceteris/store";
import { watchCoverage } from "./coverage";
import { headStart } from "./head-start";

async function playBaseline(session: RunSession<StudySpec>, number: number): Promise<void> {
  const { context, run, inTurn, enqueue } = session;
  const { spec } = run;
  const game = await openGame(session, number, setupOf(spec, number), conditionsOf(spec));
  if (!game) return;
  const { deal, stored, asker, owner } = game;
  if (lenderOf(spec)) {
    const rounds = [...new Set(stored.steps.map(({ round }) => round))];
    const planners = rounds.map((round) => roundPlanner(spec, deal, round, asker));
    const units = await inTurn(() => allOrFail(planners.map((planner) => planner.whole(stored))));
    return enqueue(await saveUnits(context.database, owner, units.flat()));
  }
  // Simulated players keep no provider waiting, and nor does a baseline that is read from data.
  const isSlow = !run.simulated && !spec.scene && !spec.recorded;
  await playGame(session, game, (round) => {
    const plan = roundPlanner(spec, deal, round, asker);
    return isSlow ? headStart(session, number, plan) : { units: plan.whole };
  });
}

export function setupOf(spec: StudySpec, number: number): GameSetup {
  return { deal: dealOf(spec, number), cast: castOf(spec) };
}

const CHECKING = ofTasks<StudySpec>((_, { spec }, { input }, asker) =>
  performCheck(spec, input as CheckTask["input"], asker),
);

export function performStudy(session: RunSession<StudySpec>): Performers {
  const { spec } = session.run;
  const watch = watchCoverage(spec);
  return {
    ...CHECKING.perform?.(session),
    baseline: (number) => playBaseline(session, number),
    replay: replayPerformer(
      session,
      (waiting, parent, askers) => {
        const [first] = waiting;
        const conditions = waiting.map((replay) => conditionOf(spec, replay));
        return replayConditions(spec, first.unit.gameNumber, parent, first.unit, first, conditions, askers);
      },
      ({ arm, listenerModel }, { outcomes }) => watch({ arm, model: listenerModel, outcomes }),
    ),
  };
}
