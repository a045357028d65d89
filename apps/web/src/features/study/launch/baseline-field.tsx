import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { useUnused } from "../../../forms";
import { IMPORTED } from "../../../navigation/paths";
import { pick } from "../../../saving/csv";
import { type Option, Select } from "../../../ui";
import type { Editing } from "./draft";

/** Choosing a study also takes over the settings under which its games were played. */
export function BaselineField({ draft, change, help }: Editing & { help: string | undefined }): ReactNode {
  const studies = useApi("GET /api/studies", { query: { pageSize: 100 } }).data?.items ?? [];
  const reusable = studies.filter(({ status, spec }) => status === "done" && !spec.baseline && !spec.scene);
  const collections = useApi("GET /api/imports", { query: { pageSize: 100 } }).data?.items ?? [];
  const unusedSeed = useUnused().data?.seed;
  function choose(name: string): void {
    const collection = collections.find((each) => IMPORTED + each.name === name);
    if (collection) {
      // Recorded games bring their own rules, and can only be heard again.
      const unset = { game: undefined, options: undefined, style: undefined, primary: undefined, margins: undefined };
      change({ ...unset, baseline: name, games: collection.games, replay: "probe" });
      return;
    }
    const reused = reusable.find(({ study }) => study === name)?.spec;
    if (!reused) {
      // Under the reused study's seed, the new games would be its deals again.
      change({
        baseline: undefined,
        seed: unusedSeed,
        ...(draft.baseline?.startsWith(IMPORTED) && { game: undefined }),
      });
      return;
    }
    const played = pick(reused, ["game", "options", "games", "seed", "style", "temperature", "maxTokens"]);
    const { player, seats, roles } = reused.models;
    const tests = played.game === (draft.game ?? played.game) ? {} : { primary: undefined, margins: undefined };
    change({ baseline: name, ...played, ...tests, models: { ...draft.models, player, seats, roles } });
  }
  return (
    <Select
      label="Baseline games"
      path={["baseline"]}
      help={help}
      value={draft.baseline}
      options={[
        ["", "Play new ones"],
        ...reusable.map(({ study }): Option => [study, `Reuse those of ${study}`]),
        ...collections.map(({ name }): Option => [IMPORTED + name, `The imported games of ${name}`]),
      ]}
      onChange={choose}
    />
  );
}
