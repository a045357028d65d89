import type { ReactNode } from "react";
import { useApi } from "../api/queries";
import { type Option, Select } from "../ui/fields";
import type { Editing } from "./draft";

/** Choosing a study also takes over the settings under which its games were played. */
export function BaselineField({ draft, change, help }: Editing & { help: string | undefined }): ReactNode {
  const studies = useApi("GET /api/studies", { query: { pageSize: 100 } }).data?.items ?? [];
  const lenders = studies.filter(({ status, spec }) => status === "done" && !spec.baseline);
  function choose(name: string): void {
    const lender = lenders.find(({ study }) => study === name)?.spec;
    if (!lender) {
      change({ baseline: undefined });
      return;
    }
    const { game, options, games, seed, style, temperature, maxTokens } = lender;
    const { player, seats, roles } = lender.models;
    const tests = game === (draft.game ?? game) ? {} : { primary: undefined, margins: undefined };
    change({
      baseline: name,
      game,
      options,
      games,
      seed,
      style,
      temperature,
      maxTokens,
      ...tests,
      models: { ...draft.models, player, seats, roles },
    });
  }
  return (
    <Select
      label="Baseline games"
      help={help}
      value={draft.baseline}
      options={[["", "Play new ones"], ...lenders.map(({ study }): Option => [study, `Reuse those of ${study}`])]}
      onChange={choose}
    />
  );
}
