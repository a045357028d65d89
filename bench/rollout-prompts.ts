// Prints the prompts of small games of Among Us, step by step, for bench/rollouts.py. Each game has one meeting.
import { checkRecipe, openListenerTraining, type RecipeOf } from "@ceteris/features/training";

const options = { players: 4, cooldown: 1 };
const recipe = checkRecipe({ method: "listener", name: "bench", model: "any", options }) as RecipeOf<"listener">;
const arena = openListenerTraining(recipe).requests;
const steps = [];
let due = await arena.reset({ heldOut: false, first: 0, count: Number(process.argv[2] ?? 4) });
while (due.flat().length > 0) {
  steps.push(due.flatMap((queries, game) => queries.map((query) => [game, query])));
  const answers = due.map((queries) =>
    queries.map(({ seat, options, history }) => {
      const killer = /^(P\d) kills/m.exec(history)?.[1];
      const eager = options?.find((option) =>
        killer ? ["report", killer].includes(option) : option.startsWith("kill"),
      );
      return [seat, options ? (eager ?? options.at(-1)) : `I saw ${killer} do it, and I have no doubt at all.`];
    }),
  );
  due = await arena.step({ answers: answers.map((pairs) => Object.fromEntries(pairs)) });
}
console.log(JSON.stringify(steps));
