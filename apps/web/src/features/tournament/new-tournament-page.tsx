"use client";

import type { Catalog } from "@ceteris/features/study";
import type { TournamentInput } from "@ceteris/features/tournament";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import {
  bindTo,
  explainCommand,
  explainStudy,
  FormColumns,
  GameRules,
  type Schema,
  SchemaField,
  useKeptDraft,
  useUnused,
} from "../../forms";
import { useUrlState } from "../../navigation/url-state";
import { type Explain, Loaded, PageHead, Panel } from "../../ui";
import { EntrantsSection } from "./entrants-section";
import { StartPanel } from "./start-panel";

const BLANK: TournamentInput = {
  name: "my-tournament",
  deals: 30,
  entrants: [{ model: "sim/fair" }, { model: "sim/biased" }],
};

/** Settings that a study has too, and whose schema the catalog therefore gives. */
const CALLS = [
  ["seed", "Seed"],
  ["temperature", "Temperature"],
  ["maxTokens", "Longest reply (tokens)"],
  ["concurrency", "Concurrency"],
] as const;

/** `origin` names what the form began from. Under it, the form outlives a reload or a visit to another page. */
function Form({ catalog, origin, initial }: { catalog: Catalog; origin: string; initial: TournamentInput }): ReactNode {
  const [draft, setDraft, onLaunched] = useKeptDraft(`tournament ${origin}`, initial);
  const change = (changes: Partial<TournamentInput>): void => setDraft({ ...draft, ...changes });
  const shared = (catalog.study as Schema).properties ?? {};
  const { game = String(shared.game?.default), options } = draft;
  // The game's sides are needed to mend a draft that is at fault, so they come from one that can't be.
  const table = useApi(
    "POST /api/drafts/tournament",
    { body: { name: "sides", game, options, deals: 1, entrants: [{ model: "sim/fair" }] } },
    { keep: true },
  ).data;
  const bound = bindTo(draft, change);
  const field = (key: keyof TournamentInput, label: string, schema: Schema | undefined): ReactNode => (
    <SchemaField key={key} label={label} schema={schema} {...bound(key)} />
  );
  const explain: Explain = (path) =>
    (path[0] === "options" || CALLS.some(([key]) => key === path[0]) ? explainStudy(game) : explainCommand("play"))(
      path,
    );
  const anew = { judge: undefined, entrants: draft.entrants.map(({ side, seats, ...entrant }) => entrant) };
  return (
    <FormColumns aside={<StartPanel draft={draft} onStarted={onLaunched} />} explain={explain}>
      <Panel title="Tournament">
        <div className="fields">
          {field("name", "Name", { type: "string", description: "The same name resumes; more deals extend it." })}
          {field("deals", "Deals", {
            type: "integer",
            minimum: 1,
            default: BLANK.deals,
            description: "Every line-up plays each deal once. Under twenty is a pilot.",
          })}
          {field("budgetUsd", "Budget (US$)", {
            ...shared.budgetUsd,
            description: "It pauses before its spend would pass this.",
          })}
        </div>
      </Panel>
      <GameRules
        catalog={catalog}
        game={game}
        options={options}
        onChange={(rules) => change(rules.game === game ? rules : { ...rules, ...anew })}
      />
      <EntrantsSection
        draft={draft}
        change={change}
        styles={shared.style?.enum ?? []}
        sides={table?.sides ?? []}
        judged={table?.judge !== undefined}
      />
      <Panel title="Deals and calls" hint="An empty field takes the default that it shows.">
        <div className="fields">{CALLS.map(([key, label]) => field(key, label, shared[key]))}</div>
      </Panel>
    </FormColumns>
  );
}

function Clone({ catalog, name }: { catalog: Catalog; name: string }): ReactNode {
  const query = useApi("GET /api/tournaments/{name}", { name });
  const unused = useUnused(name);
  return (
    <Loaded query={query}>
      {({ settings }) => {
        // A name that only repeats its model would mislead once the model is changed.
        const entrants = settings.entrants.map(({ name, ...entrant }) =>
          [entrant.model, `${entrant.model} ${entrant.style}`].includes(name) ? entrant : { name, ...entrant },
        );
        return (
          <Loaded query={unused}>
            {(free) => <Form key={name} catalog={catalog} origin={name} initial={{ ...settings, entrants, ...free }} />}
          </Loaded>
        );
      }}
    </Loaded>
  );
}

export function NewTournamentPage(): ReactNode {
  const clone = useUrlState().text("clone");
  const query = useApi("GET /api/catalog", {});
  return (
    <>
      <PageHead trail={[["Tournaments", "/tournaments"]]} title="New tournament">
        Every line-up meets the same deals, so the luck of the cards drops out of a comparison.
      </PageHead>
      <Loaded query={query}>
        {(catalog) =>
          clone ? <Clone catalog={catalog} name={clone} /> : <Form catalog={catalog} origin="" initial={BLANK} />
        }
      </Loaded>
    </>
  );
}
