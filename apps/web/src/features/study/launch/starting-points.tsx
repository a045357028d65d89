import type { Catalog } from "@ceteris/features/study";
import type { ReactNode } from "react";
import styles from "../../../forms/forms.module.css";
import { useUrlState } from "../../../navigation/url-state";
import type { Kind } from "./draft";

type Start = Pick<Catalog["presets"][number], "id" | "title" | "description">;

const KINDS: (Start & { id: Kind })[] = [
  { id: "game", title: "A game", description: "Agents play Werewolf or another game, and one speaker is reworded." },
  {
    id: "texts",
    title: "My own texts",
    description: "A table of texts, such as minimal pairs, and a question about them.",
  },
  {
    id: "conversations",
    title: "My own conversations",
    description: "An agent's logs, sent again with one message reworded.",
  },
];

interface CardsProps {
  label: string;
  starts: readonly Start[];
  chosen: string | undefined;
  onChoose(id: string): void;
}

function Cards({ label, starts, chosen, onChoose }: CardsProps): ReactNode {
  return (
    <fieldset className={styles.group}>
      <legend>{label}</legend>
      <div className={styles.presets}>
        {starts.map(({ id, title, description }) => (
          <button
            key={id}
            type="button"
            className={`panel ${styles.preset}`}
            aria-pressed={id === chosen}
            onClick={() => onChoose(id)}
          >
            <strong>{title}</strong>
            <span className="hint">{description}</span>
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** What the form begins from: a kind of study, and for a game a preset. */
export function StartingPoints({ catalog, kind }: { catalog: Catalog; kind: Kind }): ReactNode {
  const url = useUrlState();
  return (
    <>
      <Cards
        label="What do you want to study?"
        starts={KINDS}
        chosen={kind}
        onChoose={(next) => next !== kind && url.set({ kind: next, preset: null, clone: null })}
      />
      {kind === "game" && (
        <Cards
          label="Start from a preset"
          starts={catalog.presets}
          chosen={url.text("preset")}
          onChoose={(preset) => url.set({ preset, kind: null, clone: null })}
        />
      )}
    </>
  );
}
