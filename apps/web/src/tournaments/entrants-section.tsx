import type { TournamentInput } from "@ceteris/study/tournament";
import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { label } from "../format/words";
import { ModelField } from "../launch/model-field";
import { Prices } from "../launch/prices";
import { SchemaField } from "../launch/schema-field";
import { RefinerFields, refinerModels } from "../refiner/refiner-fields";
import { type Option, Select } from "../ui/fields";
import { Panel } from "../ui/panel";

type Entrant = TournamentInput["entrants"][number];

interface Props {
  draft: TournamentInput;
  change(changes: Partial<TournamentInput>): void;
  styles: readonly string[];
  sides: readonly string[];
  /** Whether the game has scores, and so a judge. */
  judged: boolean;
}

const DESIGNS = {
  sides: "An entrant plays a whole side. Every pairing is played, self-play too.",
  seats: "Entrants share one table, which turns until each has had every seat.",
};

export function EntrantsSection({ draft, change, styles, sides, judged }: Props): ReactNode {
  const { entrants, by = "sides" } = draft;
  function fields(entrant: Entrant, index: number): ReactNode {
    const set = (changes: object): void => change({ entrants: entrants.with(index, { ...entrant, ...changes }) });
    return (
      <fieldset key={index}>
        <legend>Entrant {index + 1}</legend>
        <div className="fields">
          <ModelField label="Model" value={entrant.model} onChange={(model = "") => set({ model })} />
          <Select
            label="Style"
            value={entrant.style ?? draft.style ?? "direct"}
            options={styles.map((style): Option => [style, style])}
            onChange={(style) => set({ style })}
          />
          {by === "sides" ? (
            <Select
              label="Side"
              value={entrant.side}
              options={[["", "Every side"], ...sides.map((side): Option => [side, label(side)])]}
              onChange={(side) => set({ side: side || undefined })}
            />
          ) : (
            <SchemaField
              label="Seats"
              schema={{ type: "integer", minimum: 1, default: "An even share" }}
              value={entrant.seats}
              onChange={(seats) => set({ seats })}
            />
          )}
          <SchemaField
            label="Shown as"
            schema={{ type: "string", default: "Its model and style" }}
            value={entrant.name}
            onChange={(name) => set({ name })}
          />
          <RefinerFields refiner={entrant.refiner} onChange={(refiner) => set({ refiner })} />
          {entrants.length > 1 && (
            <div className="row">
              <button
                type="button"
                className="button quiet small"
                onClick={() => change({ entrants: entrants.toSpliced(index, 1) })}
              >
                <Trash2 /> Remove entrant {index + 1}
              </button>
            </div>
          )}
        </div>
      </fieldset>
    );
  }
  const add = (
    <button type="button" className="button small" onClick={() => change({ entrants: [...entrants, { model: "" }] })}>
      <Plus /> Add an entrant
    </button>
  );
  return (
    <Panel
      title="Entrants"
      hint="Models named sim/… are simulated, and free. An adapter is a model like any other, under the provider that serves it."
      actions={add}
    >
      <div className="fields">
        <Select
          label="Assigned to"
          help={DESIGNS[by]}
          value={by}
          options={Object.keys(DESIGNS).map((design): Option => [design, label(design)])}
          onChange={(next) =>
            change({ by: next as typeof by, entrants: entrants.map(({ side, seats, ...entrant }) => entrant) })
          }
        />
        {judged && (
          <ModelField
            label="Judge"
            help="The one model that scores every entrant."
            value={draft.judge}
            onChange={(judge) => change({ judge })}
          />
        )}
      </div>
      {entrants.map(fields)}
      <Prices
        prices={draft.prices}
        models={[...entrants.flatMap(({ model, refiner }) => [model, ...refinerModels(refiner)]), draft.judge ?? ""]}
        onChange={(prices) => change({ prices })}
      />
    </Panel>
  );
}
