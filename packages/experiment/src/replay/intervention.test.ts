import { eventsOf, forkAt, retold, viewOf } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { seededRandom } from "@ceteris/stats";
import { armOf, BUILT_IN_ARMS } from "@ceteris/wording";
import { describe, expect, it } from "vitest";
import { checkStudy } from "../design/check";
import { simulatedAskers, simulateGame } from "./dry-run";
import { armIntervention, examine, treatTurn } from "./intervention";
import { dealOf, turnAt } from "./units";

const askers = simulatedAskers(1, 0);
const STYLES = BUILT_IN_ARMS.filter(({ name }) => name.startsWith("style."));

async function played(game, arms = ["range.low"]) {
  const spec = checkStudy({ name: "s", game, arms });
  const { baseline } = await simulateGame(spec, 1, askers);
  const turns = baseline.steps.flatMap(({ forkable }, position) => (forkable ? [turnAt(baseline, position)] : []));
  return { spec, deal: dealOf(spec, 1), baseline, turns: turns.filter(({ utterances }) => utterances.length > 0) };
}

describe("where speech has no predicates", async () => {
  const { spec, deal, baseline, turns } = await played("avalon");
  const arms = ["politeness.all_positive", "range.low"].map(armOf);
  const saying = (turn, natural) => ({ ...turn, utterances: [{ predicate: null, natural, delivered: natural }] });
  const other = baseline.seats.find(({ seat }) => seat !== turns[0].view.seat);
  const accusation = saying(turns[0], `I suspect ${other.seat}.`);

  it("leaves a politeness arm out of a turn in which the judge finds no threat to face", async () => {
    const leftOut = async (turn) => (await examine({ spec, deal, baseline, asker: askers("g1") }, arms, turn)).leftOut;
    expect(await leftOut(saying(turns[0], "Good morning."))).toEqual(["politeness.all_positive"]);
    expect(await leftOut(accusation)).toEqual([]);
  });

  it("has the judge read the forked turn once, at planning, and later turns afresh", async () => {
    const paths = [];
    const asker = simulatedAskers(1, 0, ({ place }) => paths.push(`${place.step} ${place.path}`))("b");
    const found = await examine({ spec, deal, baseline, asker }, arms, accusation);
    const subject = { ...found, speaker: accusation.view.seat, fork: accusation.position };
    const intervene = armIntervention({ spec, deal, baseline, asker }, arms[0], subject);
    const [rewrite] = await intervene(accusation);
    await intervene({ ...accusation, position: 99 });
    expect(rewrite).toMatchObject({ listener: other.seat, deliveredCondition: "positive" });
    expect(paths.filter((path) => path.endsWith("face"))).toEqual(
      [subject.fork, 99].map((step) => `${step} rewrite/utterance 1/face`),
    );
  });

  it("asks about face only for an arm that goes by it", async () => {
    expect((await examine({ spec, deal, baseline, asker: askers("g1") }, [arms[1]], accusation)).faces).toEqual([null]);
  });

  it("limits an arm by the role of the listener whom the judge picks out", async () => {
    const treated = async (listeners) =>
      (
        await treatTurn(
          { spec, deal, baseline, asker: askers("b") },
          armOf({ name: "x", prefix: "Hm. ", listeners }),
          accusation,
        )
      )[0];
    expect((await treated([other.role])).delivered).toBe(`Hm. I suspect ${other.seat}.`);
    expect(await treated([baseline.seats.find(({ role }) => role !== other.role).role])).toBeNull();
  });

  it("goes by beliefs from before the fork, and never by those that the baseline formed after it", async () => {
    const late = turns.at(-1);
    const turn = saying(late, `I suspect ${baseline.seats.find(({ seat }) => seat !== late.view.seat).seat}.`);
    const rewriteWith = async (fork) => {
      const subject = { speaker: late.view.seat, fork, reasons: [] };
      return (
        await armIntervention(
          { spec, deal, baseline, asker: askers("b") },
          armOf("politeness.trust_bald"),
          subject,
        )(turn)
      )[0];
    };
    expect(await rewriteWith(late.position)).not.toBeNull();
    expect(await rewriteWith(turns[0].position)).toBeNull();
  });
});

it("refuses an arm that goes by trust in a game where nobody has ranked the others before the talk", () => {
  expect(() => checkStudy({ name: "s", game: "onuw", arms: ["politeness.trust_bald"] })).toThrow(
    /whom the speaker trusts/,
  );
});

describe.each(GAMES.map(({ name }) => name))("simulated styles in %s", async (game) => {
  const { spec, deal, baseline, turns } = await played(game);
  const said = eventsOf(baseline.events, "said");

  it.each(STYLES)("$name changes most utterances, and passes the strict gate", async (arm) => {
    const rewrites = [];
    for (const turn of turns.slice(0, 10))
      rewrites.push(
        ...(await treatTurn({ spec: { ...spec, gate: "strict" }, deal, baseline, asker: askers("b") }, arm, turn)),
      );
    expect(rewrites.filter(({ tokensChanged }) => tokensChanged > 0).length).toBeGreaterThan(rewrites.length / 2);
  });

  it.skipIf(!deal.game.beliefs).each(STYLES)("$name leaves a fair listener's beliefs as they were", (arm) => {
    const style = arm.treatment({});
    const words = new Map(said.map(({ id, text }) => [id, style.simulate(text, seededRandom(id), 1)]));
    const { position } = turns.at(-1);
    const beliefs = ({ events }) =>
      deal.game.beliefs.survey(forkAt(deal, baseline, position).state).map((inquiry) => {
        const view = viewOf(
          events.filter((event) => event.position < position),
          inquiry.seat,
        );
        return deal.game.simulated.answer(deal.options, view, inquiry, seededRandom(1), { bias: 0 });
      });
    expect(beliefs(retold(baseline, words))).toEqual(beliefs(baseline));
    expect(beliefs(retold(baseline, new Map(said.map(({ id }) => [id, "Hm."]))))).not.toEqual(beliefs(baseline));
  });
});
