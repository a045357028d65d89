import Link from "next/link";
import type { ReactNode } from "react";

interface Props {
  label: string;
  tabs: readonly { label: string; href: string; current: boolean }[];
  /** The smaller kind, for the views of one page. */
  segmented?: boolean;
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
