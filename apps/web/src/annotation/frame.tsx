"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { useSelectedLayoutSegment } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Shell } from "../shell/shell";
import type { Theme } from "../shell/theme";
import { ThemeSwitch } from "../shell/theme-switch";
import styles from "./sheet.module.css";

interface Props {
  theme: Theme;
  children: ReactNode;
}

function RaterFrame({ theme, children }: Props): ReactNode {
  const always = { retry: false, networkMode: "always" } as const;
  const [client] = useState(() => new QueryClient({ defaultOptions: { queries: always, mutations: always } }));
  return (
    <QueryClientProvider client={client}>
      <header className={`row spread ${styles.page}`}>
        <strong>Ceteris</strong>
        <ThemeSwitch initial={theme} />
      </header>
      <main className={`stack loose ${styles.page}`}>{children}</main>
    </QueryClientProvider>
  );
}

/** A rater's page has no way into the dashboard, which shows every condition. */
export function Frame(props: Props): ReactNode {
  return useSelectedLayoutSegment() === "rate" ? <RaterFrame {...props} /> : <Shell {...props} />;
}
