import { Copy } from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { label } from "../format";
import { type Source, SourceContext } from "../saving/source";
import { Link, NeedsServer, PageHead, Tabs } from "../ui";
import type { Run } from "./run";
import { type ControlsProps, RunControls } from "./run-controls";
import { RunTags } from "./run-list";
import { RunProgress } from "./run-progress";

interface Props extends Omit<ControlsProps, "run" | "named">, Omit<ComponentProps<typeof PageHead>, "children"> {
  /** Imported games have none, and neither has a trace that needed no call. */
  run?: Run | null;
  source: Source;
  summary: ReactNode;
  /** The address of a form that starts a copy. */
  clone?: string;
  /** In place of the usual panel, for a run that does not count its work in jobs. */
  progress?: ReactNode;
  /** The first tab is at `base`, and also stands for any page below it that has no tab. */
  tabs?: { base: string; first: string; further: Record<string, string> };
  children: ReactNode;
}

/** What goes around the page of a run of any kind: its name, status, controls, progress and tabs. */
export function RunFrame(props: Props): ReactNode {
  const { run, noun, source, trail, title, summary, clone, progress, tabs, children } = props;
  const segment = useSelectedLayoutSegment() ?? "";
  const tags = (
    <>
      <RunTags status={run?.status} simulated={source.simulated} />
      {props.tags}
    </>
  );
  const actions = (
    <NeedsServer>
      {run && <RunControls {...props} run={run} leaveFor={trail?.at(-1)?.[1] ?? "/"} />}
      {props.actions}
      {clone && (
        <Link className="button" href={clone}>
          <Copy /> Clone
        </Link>
      )}
    </NeedsServer>
  );
  return (
    <SourceContext value={source}>
      <PageHead trail={trail} title={title} tags={tags} actions={actions}>
        {summary}
      </PageHead>
      {progress ?? (run && <RunProgress run={run} />)}
      {tabs && (
        <Tabs
          label={label(noun)}
          tabs={[
            { label: tabs.first, href: tabs.base, current: !(segment in tabs.further) },
            ...Object.entries(tabs.further).map(([path, label]) => ({
              label,
              href: `${tabs.base}/${path}`,
              current: segment === path,
            })),
          ]}
        />
      )}
      {children}
    </SourceContext>
  );
}

/** The same for a run that is shown within its study's page, such as a validation. */
export function InnerRun({
  run,
  noun,
  study,
  children,
}: ControlsProps & { study: string; children: ReactNode }): ReactNode {
  return (
    <SourceContext value={{ study, simulated: run.simulated }}>
      <RunProgress run={run} />
      <div className="row end optional">
        <RunControls named run={run} noun={noun} />
      </div>
      {children}
    </SourceContext>
  );
}
