import type { ReactNode } from "react";
import { Link } from "./link";

interface Props {
  /** The pages above this one. */
  trail?: readonly (readonly [label: string, href: string])[];
  title: string;
  tags?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHead({ trail, title, tags, actions, children }: Props): ReactNode {
  return (
    <header className="page-head">
      <div>
        {trail && (
          <nav className="trail" aria-label="Breadcrumb">
            {trail.map(([label, href]) => (
              <Link key={href} href={href}>
                {label}
              </Link>
            ))}
          </nav>
        )}
        <div className="row">
          <h1>{title}</h1>
          {tags}
        </div>
        {children && <p className="muted">{children}</p>}
      </div>
      {actions && <div className="row optional">{actions}</div>}
    </header>
  );
}
