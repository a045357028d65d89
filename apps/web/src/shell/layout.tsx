import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "../ui";
import styles from "./shell.module.css";
import type { Theme } from "./theme";
import { ThemeSwitch } from "./theme-switch";

export function newQueryClient(): QueryClient {
  // The server is usually on this machine, so it answers when the browser thinks itself offline.
  const always = { retry: false, networkMode: "always" } as const;
  return new QueryClient({ defaultOptions: { queries: { ...always, staleTime: 1000 }, mutations: always } });
}

interface Props {
  theme: Theme;
  home: string;
  /** What stands between the name and the choice of theme. */
  bar: ReactNode;
  children: ReactNode;
}

/** Around every page, of the dashboard or of a shared site. */
export function Layout({ theme, home, bar, children }: Props): ReactNode {
  const [client] = useState(newQueryClient);
  return (
    <QueryClientProvider client={client}>
      <a className={`button ${styles.skip}`} href="#content">
        Skip to the content
      </a>
      <header className={styles.bar}>
        <div className={styles.inner}>
          <Link href={home} className={styles.brand} aria-label="Ceteris">
            <GitFork /> <span>Ceteris</span>
          </Link>
          {bar}
          <ThemeSwitch initial={theme} />
        </div>
      </header>
      <main id="content" className={`stack loose ${styles.main}`}>
        {children}
      </main>
    </QueryClientProvider>
  );
}
