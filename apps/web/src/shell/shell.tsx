"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "../ui";
import { Layout } from "./layout";
import { RestoreNotice } from "./restore-notice";
import type { Theme } from "./theme";

const SECTIONS = [
  ["/", "Studies"],
  ["/new", "New study"],
  ["/tournaments", "Tournaments"],
  ["/training", "Training"],
  ["/imports", "Imports"],
  ["/runs", "All runs"],
  ["/measure", "Measure"],
  ["/calibration", "Calibration"],
  ["/providers", "Providers"],
  ["/manual", "Manual"],
] as const;

export function Shell({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  const path = usePathname();
  const section = SECTIONS.findLast(([href]) => path.startsWith(href))?.[0] ?? "/";
  const sections = (
    <nav aria-label="Main">
      {SECTIONS.map(([href, label]) => (
        <Link key={href} href={href} aria-current={href === section ? "true" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
  return (
    <Layout theme={theme} home="/" bar={sections}>
      <RestoreNotice />
      {children}
    </Layout>
  );
}
