import type { TournamentInput } from "@ceteris/features/tournament";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { label } from "../../format";
import { AddButton, bindTo, ModelField, Prices, SchemaField } from "../../forms";
import { Button, type Option, Panel, Problem, Select, Within } from "../../ui";
import { RefinerFields, refinerModels } from "../training";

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
    const bound = bindTo(entrant, set);
    return (
      <fieldset key={index}>
        <legend>Entrant {index + 1}</legend>
        <Within path={["entrants", index]} label={`Entrant ${index + 1}`}>
          <div className="fields">
            <ModelField label="Model" {...bound("model")} onChange={(model = "") => set({ model })} />
            <Select
              label="Style"
              options={styles}
              {...bound("style")}
              value={entrant.style ?? draft.style ?? "direct"}
            />
            {by === "sides" ? (
              <Select
                label="Side"
                none="Every side"
                options={sides.map((side): Option => [side, label(side)])}
                {...bound("side")}
              />
            ) : (
              <SchemaField
                label="Seats"
                schema={{ type: "integer", minimum: 1, default: "An even share" }}
                {...bound("seats")}
              />
            )}
            <SchemaField
              label="Shown as"
              schema={{ type: "string", default: "Its model and style" }}
              {...bound("name")}
            />
            <RefinerFields refiner={entrant.refiner} onChange={(refiner) => set({ refiner })} />
            {entrants.length > 1 && (
              <div className="row">
                <Button look="quiet small" onClick={() => change({ entrants: entrants.toSpliced(index, 1) })}>
                  <Trash2 /> Remove entrant {index + 1}
                </Button>
              </div>
            )}
            <Problem />
          </div>
        </Within>
      </fieldset>
    );
  }
  const add = <AddButton what="Add an entrant" onClick={() => change({ entrants: [...entrants, { model: "" }] })} />;
  return (
    <Panel
      title="Entrants"
      hint="Models named sim/… are simulated, and free. An adapter is a model like any other, under the provider that serves it."
      actions={add}
    >
      <div className="fields">
        <Select
          label="Assigned to"
          path={["by"]}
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
            {...bindTo(draft, change)("judge")}
          />
        )}
      </div>
      {entrants.map(fields)}
      <Problem path={["entrants"]} label="Entrants" />
      <Prices
        prices={draft.prices}
        models={[...entrants.flatMap(({ model, refiner }) => [model, ...refinerModels(refiner)]), draft.judge ?? ""]}
        onChange={(prices) => change({ prices })}
      />
    </Panel>
  );
}
