"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { useSelectedLayoutSegment } from "next/navigation";
import { type ReactNode, useState } from "react";
import { newQueryClient } from "../../shell/layout";
import { Shell } from "../../shell/shell";
import type { Theme } from "../../shell/theme";
import { ThemeSwitch } from "../../shell/theme-switch";
import styles from "./sheet.module.css";

interface Props {
  theme: Theme;
  children: ReactNode;
}

function RaterFrame({ theme, children }: Props): ReactNode {
  const [client] = useState(newQueryClient);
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
