import type { UseQueryResult } from "@tanstack/react-query";
import { CircleX, Inbox, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const NOTICE_ICONS = { info: Info, warn: TriangleAlert, bad: CircleX };

export function Notice({
  tone = "info",
  children,
}: {
  tone?: keyof typeof NOTICE_ICONS;
  children: ReactNode;
}): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="bad">{error.message}</Notice>;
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
  const retry = (
    <button type="button" className="button" onClick={() => query.refetch()}>
      Try again
    </button>
  );
  return (
    <div role="alert">
      <Empty icon={CircleX} title="This could not be loaded" action={retry}>
        {query.error.message}
      </Empty>
    </div>
  );
}
