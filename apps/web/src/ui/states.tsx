import type { UseQueryResult } from "@tanstack/react-query";
import { CircleX, Inbox, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { type FieldFault, goToField, useMarked } from "./field-paths";
import { Worded } from "./worded";

const NOTICE_ICONS = { info: Info, warn: TriangleAlert, bad: CircleX };

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS;
  children: ReactNode;
}

export function Notice({ tone = "info", children }: NoticeProps): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div>
        <Worded>{children}</Worded>
      </div>
    </div>
  );
}

function FieldFailure({ fault, sent }: { fault: FieldFault; sent?: boolean }): ReactNode {
  const { name, id } = useMarked(fault, sent);
  return (
    <Notice tone="bad">
      {id ? (
        <button type="button" className="link" onClick={() => goToField(id)}>
          {name}
        </button>
      ) : (
        name
      )}
      : {fault.problem}
    </Notice>
  );
}

interface FailureProps {
  error: (Error & { field?: FieldFault }) | null;
  /** Whether it answers the press of a button, and so may take the user to the field at fault. */
  sent?: boolean;
}

export function Failure({ error, sent }: FailureProps): ReactNode {
  if (error?.field) return <FieldFailure fault={error.field} sent={sent} />;
  return error && <Notice tone="bad">{error.message}</Notice>;
}

/** Small print, a point to a line. */
export function Bullets({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <ul className="hint bullets optional">
      {lines.map((line) => (
        <li key={line}>
          <Worded>{line}</Worded>
        </li>
      ))}
    </ul>
  );
}

export function Paragraphs({ lines, className }: { lines: readonly string[]; className?: string }): ReactNode {
  return lines.map((line) => (
    <p key={line} className={className}>
      <Worded>{line}</Worded>
    </p>
  ));
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

/** A query's data, or its loading or error state. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  if (query.data !== undefined)
    return (
      <div className="loaded" aria-busy={query.isPlaceholderData}>
        {query.error && <Notice tone="bad">What shows here may be out of date. {query.error.message}</Notice>}
        {children(query.data)}
      </div>
    );
  if (!query.error) return <Loading />;
  const retry = <Button onClick={() => query.refetch()}>Try again</Button>;
  return (
    <div role="alert">
      <Empty icon={CircleX} title="This could not be loaded" action={retry}>
        <Worded>{query.error.message}</Worded>
      </Empty>
    </div>
  );
}
