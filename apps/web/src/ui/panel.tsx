import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  hint?: ReactNode;
  actions?: ReactNode;
  /** For content that runs to the panel's edges, such as a table. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, hint, actions, flush, children }: Props): ReactNode {
  return (
    <section className="panel">
      <header className="panel-head">
        <h2>{title}</h2>
        {actions && <div className="row tight">{actions}</div>}
        {hint && <p className="hint">{hint}</p>}
      </header>
      <div className={flush ? undefined : "panel-body stack"}>{children}</div>
    </section>
  );
}
