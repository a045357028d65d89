import type { ReactNode } from "react";

export type Figure = readonly [label: string, value: ReactNode, detail?: ReactNode];

/** A row of headline numbers. */
export function Figures({ items }: { items: readonly Figure[] }): ReactNode {
  return (
    <dl className="figures">
      {items.map(([label, value, detail]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value} {detail && <span className="detail">{detail}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
