import { modelsIn, type StudySpec } from "@ceteris/experiment";
import { runById, type Sent, sentIn } from "@ceteris/runner";
import { type Database, playerOfGame, type Run } from "@ceteris/store";

/** The players of the study that lent the games, if it is here. */
async function borrowed(database: Database, { id, spec }: Run<StudySpec>): Promise<Sent[]> {
  const lender = spec.baseline && !spec.recorded ? await playerOfGame(database, id, 1) : undefined;
  if (!lender || lender === id) return [];
  const { player, seats, roles } = spec.models;
  const table = modelsIn({ player, seats, roles }).map(({ model }) => model);
  return (await sentIn(database, await runById(database, lender)))
    .filter(({ duty, model }) => duty === "players" && table.includes(model))
    .map((each) => ({ ...each, duty: "borrowed games" }));
}

/** Of the calls that a study's results rest on. */
export async function sentInStudy(database: Database, run: Run<StudySpec>): Promise<Sent[]> {
  const own = await sentIn(database, run);
  return [...(await borrowed(database, run)), ...own.filter(({ duty }) => duty !== "trial")];
}
