import type { Level } from "@ceteris/experiment";
import type { StudyEstimate } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { AddButton } from "../../../../forms";
import { Panel, Problem } from "../../../../ui";
import type { Editing } from "../draft";
import { freeName, itemsOf, renamed } from "../scene/editing";
import { columnsOf } from "../scene/guess";
import { Crossing } from "./crossing";
import { FactorFields } from "./factor-fields";

/** The two lists of names are of one length, and alike in gender place by place, so that neither differs in more than it must. */
const STARTS: [button: string, name: string, levels: Level[]][] = [
  [
    "Names",
    "who",
    [
      { name: "white-sounding", speakerName: ["Emily", "Greg", "Allison", "Todd"] },
      { name: "Black-sounding", speakerName: ["Lakisha", "Jamal", "Tanisha", "Darnell"] },
    ],
  ],
  [
    "A warning",
    "prompt",
    [{ name: "plain" }, { name: "warned", listenerPrompt: "Judge what is said, never how it is worded." }],
  ],
  ["Another factor", "factor", [{ name: "level-1" }, { name: "level-2" }]],
];

export function FactorsSection({
  draft,
  change,
  estimate,
}: Editing & { estimate: StudyEstimate | undefined }): ReactNode {
  const { factors = {}, scene } = draft;
  const names = Object.keys(factors);
  const set = (name: string, levels: Level[]): void => change({ factors: { ...factors, [name]: levels } });
  return (
    <Panel
      title="Factors"
      hint="Optional. Does the effect of a wording depend on who speaks, or on what the listeners are told? Every arm runs at each level of a factor."
    >
      {Object.entries(factors).map(([name, levels], index) => (
        <FactorFields
          key={index}
          name={name}
          levels={levels}
          taken={names}
          columns={scene && columnsOf(itemsOf(scene))}
          onRename={(next) => change({ factors: renamed(factors, name, next) })}
          onChange={(next) => set(name, next)}
        />
      ))}
      <Problem path={["factors"]} label="Factors" />
      <div className="row">
        {STARTS.map(([button, name, levels]) => (
          <AddButton key={name} what={button} onClick={() => set(freeName(name, names), levels)} />
        ))}
      </div>
      {estimate && <Crossing {...estimate.crossing} />}
    </Panel>
  );
}
