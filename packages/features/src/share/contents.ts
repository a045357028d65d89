// Which replies a site holds, in the groups in which its pages read them.
import { groupBy } from "@ceteris/experiment";
import { errorCode } from "@ceteris/input";
import type { Page } from "@ceteris/runner";
import type { GameDetail, GameSummary, StudyResult, UnitDifference } from "../study";
import { type Ask, type Asked, queryOf, routesNamedIn, STUDY, type Values } from "./asking";

export type Group = [Asked, reply: unknown][];

const [GAMES, BY_UNIT] = [`${STUDY}/games`, `${STUDY}/by-unit`];

const isList = (endpoint: string): boolean => queryOf(endpoint).includes("page");

/** All that the first page needs. A route that refuses while effects are hidden is one that the page then leaves alone. */
export async function firstPage(ask: Ask, study: StudyResult, script: string): Promise<Group> {
  const path = { name: study.study };
  // What the hash covers is the settings again, as JSON within JSON, and no page shows it.
  const group: Group = [
    [
      { endpoint: STUDY, path },
      { ...study, plan: { ...study.plan, covered: undefined } },
    ],
  ];
  for (const endpoint of ["GET /api/catalog", ...routesNamedIn(script).ofStudy.filter((each) => !isList(each))]) {
    try {
      group.push([{ endpoint, path }, await ask({ endpoint, path })]);
    } catch (error) {
      if (!study.hidden || errorCode(error) !== "hidden") throw error;
    }
  }
  return group;
}

/** A contrast's units have the same words under every outcome, and reading those is slow, so it is done once if it can be. */
function unitReader(ask: Ask, { spec }: StudyResult): (asked: Asked) => Promise<Page<UnitDifference>> {
  const known = new Map<string, UnitDifference["wordings"]>();
  return async (asked) => {
    const { outcome: _, ...pair } = asked.query ?? {};
    const keyOf = ({ game, unit }: UnitDifference): string => JSON.stringify([pair, game, unit]);
    const read = (wordings: boolean): Promise<Page<UnitDifference>> =>
      ask({ ...asked, query: { ...asked.query, sort: "order", wordings } });
    const page = await read(false);
    if (!spec.scene) return page;
    if (!page.items.every((unit) => known.has(keyOf(unit))))
      for (const unit of (await read(true)).items) known.set(keyOf(unit), unit.wordings);
    return { ...page, items: page.items.map((unit) => ({ ...unit, wordings: known.get(keyOf(unit)) })) };
  };
}

/** A row of results names what it is about in the words that the routes take. */
function queryAbout(effect: object, endpoint: string): Values {
  const names = queryOf(endpoint);
  return Object.fromEntries(Object.entries(effect).filter(([name]) => names.includes(name))) as Values;
}

async function* effectPages(ask: Ask, study: StudyResult, endpoints: readonly string[]): AsyncGenerator<Group> {
  // An effect at a level of the models' factor is one of `effects` again.
  const rows = [...study.effects, ...study.effectsByLevel.filter(({ isModel }) => !isModel), ...study.moderations];
  for (const effects of groupBy(rows, ({ contrast }) => contrast).values()) {
    const group: Group = [];
    const readUnits = unitReader(ask, study);
    for (const effect of effects)
      for (const endpoint of endpoints) {
        const asked = { endpoint, path: { name: study.study }, query: queryAbout(effect, endpoint) };
        group.push([asked, await (endpoint === BY_UNIT ? readUnits(asked) : ask(asked))]);
      }
    yield group;
  }
}

async function gameAndReplays(ask: Ask, name: string, game: number): Promise<Group> {
  const asked = { endpoint: `${GAMES}/{game}`, path: { name, game } };
  const detail = await ask<GameDetail>(asked);
  const replays = detail.checkpoints
    .flatMap(({ units }) => units.flatMap(({ replays }) => replays))
    .map(({ id }) => ({ endpoint: "GET /api/replays/{id}", path: { id } }));
  const group: Group = [[asked, detail]];
  for (const replay of replays) group.push([replay, await ask(replay)]);
  return group;
}

/** The way down from the first page. Effects can be worked out from any of it, so a hidden study's site has none. */
export async function* furtherPages(ask: Ask, study: StudyResult, script: string): AsyncGenerator<Group> {
  const { ofStudy, ofEffect } = routesNamedIn(script);
  const path = { name: study.study };
  yield* effectPages(ask, study, ofEffect);
  const games = await ask<Page<GameSummary>>({ endpoint: GAMES, path });
  for (const endpoint of ofStudy.filter(isList))
    yield [[{ endpoint, path }, endpoint === GAMES ? games : await ask({ endpoint, path })]];
  for (const { game } of games.items) yield await gameAndReplays(ask, study.study, game);
}
