import type { ReactNode } from "react";
import { Link } from "./link";

interface Props {
  label: string;
  tabs: readonly { label: string; href: string; current: boolean }[];
  /** The smaller kind, for the views of one page. */
  segmented?: boolean;
}

interface SegmentsProps<Value> {
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

/** A choice that looks like the smaller tabs. */
export function Segments<Value>({ value, options, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <div className="segments">
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Tabs({ label, tabs, segmented }: Props): ReactNode {
  return (
    <nav className={segmented ? "segments" : "tabs"} aria-label={label}>
      {tabs.map((tab) => (
        <Link key={tab.label} href={tab.href} scroll={false} aria-current={tab.current ? "page" : undefined}>
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
