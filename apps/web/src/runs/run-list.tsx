import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { billed, dateTime } from "../format";
import { type Column, Link, SimulatedTag, StatusTag } from "../ui";
import type { Run } from "./run";

export function RunTags({ status, simulated }: Partial<Pick<Run, "status" | "simulated">>): ReactNode {
  return (
    <>
      {status && <StatusTag status={status} />} <SimulatedTag when={simulated} />
    </>
  );
}

export function NewRunLink({ href, noun }: { href: string; noun: string }): ReactNode {
  return (
    <Link className="button primary" href={href}>
      <Plus /> New {noun}
    </Link>
  );
}

/** In a list that has the chosen run's report below it. */
export function ChoiceLink({ chosen, href, children }: { chosen: boolean; href: string; children: string }): ReactNode {
  if (chosen) return <strong aria-current="true">{children}</strong>;
  return (
    <Link href={href} scroll={false}>
      {children}
    </Link>
  );
}

export function nameColumn(header: string, pathOf: (name: string) => string): Column<{ name: string }> {
  return {
    header,
    kind: "name",
    cell: ({ name }) => (
      <Link href={pathOf(name)}>
        <strong>{name}</strong>
      </Link>
    ),
  };
}

export const STATUS: Column<Pick<Run, "status" | "simulated">> = {
  header: "Status",
  cell: ({ status, simulated }) => <RunTags status={status} simulated={simulated} />,
};

export const COST: Column<Pick<Run, "spend">> = { header: "Cost", kind: "number", cell: ({ spend }) => billed(spend) };

export const STARTED: Column<{ createdAt: string }> = {
  header: "Started",
  kind: "number",
  cell: ({ createdAt }) => <span className="muted">{dateTime(createdAt)}</span>,
};
