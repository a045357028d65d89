import type { Findings } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { label } from "../../../format";
import type { UrlState } from "../../../navigation/url-state";
import { useRoundName, useStudy } from "../../../runs";
import { type Option, Select, useHasServer } from "../../../ui";

export type UnitFilter = { role?: string; camp?: string; day?: number };

export function filterOf(url: UrlState): UnitFilter {
  return { role: url.text("role"), camp: url.text("camp"), day: url.whole("day") };
}

/** Says which units a filter keeps, or nothing if it keeps all. */
export function filterNote(filter: UnitFilter, roundName: string): string[] {
  const kept = Object.entries(filter).filter(([, value]) => value !== undefined);
  if (kept.length === 0) return [];
  return [
    `Exploratory: only units with ${kept.map(([key, value]) => `${key === "day" ? roundName : key} ${value}`).join(" and ")}.`,
  ];
}

const options = (values: readonly (string | number)[]): Option[] => [
  ["", "Any"],
  ...values.map((value): Option => [value, label(String(value))]),
];

export function UnitFilterFields({ url, facets }: { url: UrlState; facets: Findings["facets"] }): ReactNode {
  const { role, camp, day } = filterOf(url);
  const rounds = <Select label={label(useRoundName())} options={options(facets.days)} {...url.filter("day", day)} />;
  const { scene } = useStudy().spec;
  // A filter needs a new analysis.
  if (!useHasServer()) return null;
  if (scene) return scene.at === "each" && rounds;
  return (
    <>
      <Select label="Speaker's role" options={options(facets.roles)} {...url.filter("role", role)} />
      <Select label="Speaker's camp" options={options(facets.camps)} {...url.filter("camp", camp)} />
      {rounds}
    </>
  );
}
