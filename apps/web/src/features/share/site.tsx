import type { About } from "@ceteris/features/share";
import type { Metadata } from "next";
import { type ComponentType, type ReactNode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { dateTime } from "../../format";
import { decoded, paths } from "../../navigation/paths";
import { Layout } from "../../shell/layout";
import { THEME_COOKIE, THEMES, type Theme } from "../../shell/theme";
import { Failure, HasServer, Link, PageHead } from "../../ui";
import { readFile } from "./files";
import { type Place, pathIn, RoutingContext, setAddress, usePathname } from "./router";
import styles from "./site.module.css";

/** A module of the dashboard's `app` folder. */
interface Page {
  default: ComponentType;
  metadata?: Metadata;
}

interface Pages {
  /** By path, as in `/studies/[name]`. */
  pages: Record<string, Page>;
  /** What goes around those below the study. */
  Frame: ComponentType<{ name: string; children: ReactNode }>;
}

const FIRST = "/studies/[name]";

function placeOf(address: string, pages: Pages["pages"], about: About): (Place & { page: Page }) | undefined {
  for (const [route, page] of Object.entries(pages)) {
    const match = new RegExp(`^${route.replace(/\[(\w+)\]/g, "(?<$1>[^/]+)")}$`).exec(pathIn(address));
    if (!match || (about.hidden && route !== FIRST)) continue;
    const params = Object.fromEntries(Object.entries(match.groups ?? {}).map(([name, part]) => [name, decoded(part)]));
    if ((params.name ?? about.study) === about.study) return { page, params, segment: route.split("/")[3] ?? null };
  }
}

function Site({ about, theme, pages, Frame }: Pages & { about: About; theme: Theme }): ReactNode {
  const { study, madeAt, version } = about;
  const path = usePathname();
  const home = paths.study(study);
  const place = placeOf(path || home, pages, about);
  const title = [place?.page.metadata?.title, study, "Ceteris"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
    if (!path) setAddress(home, "replace");
  }, [title, path, home]);

  const page = place && <place.page.default key={path} />;
  const note = (
    <p className={`hint ${styles.about}`}>
      A shared copy, made on {dateTime(madeAt)} with Ceteris {version}.
    </p>
  );
  return (
    <HasServer value={false}>
      <RoutingContext value={{ place, has: (address) => placeOf(address, pages, about) !== undefined }}>
        <Layout theme={theme} home={home} bar={note}>
          {place?.params.name ? <Frame name={study}>{page}</Frame> : page}
          {!place && (
            <PageHead title="This page is not in the shared study">
              Go to <Link href={home}>its first page</Link>.
            </PageHead>
          )}
        </Layout>
      </RoutingContext>
    </HasServer>
  );
}

/** A link to a part of the page would otherwise replace the hash, and so leave the page. */
function jumpWithinPage(event: MouseEvent): void {
  const id = (event.target as Element)
    .closest("a")
    ?.getAttribute("href")
    ?.match(/^#([^/].*)/)?.[1];
  if (!id) return;
  event.preventDefault();
  const target = document.getElementById(id);
  target?.setAttribute("tabindex", "-1");
  target?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

export function showSite(pages: Pages): void {
  const fail = (error: unknown): void => root.render(<Failure error={error as Error} />);
  const root = createRoot(document.getElementById("site") as HTMLElement, { onUncaughtError: fail });
  const theme = THEMES.find((each) => document.cookie.includes(`${THEME_COOKIE}=${each}`)) ?? "system";
  document.documentElement.dataset.theme = theme;
  document.addEventListener("click", jumpWithinPage);
  readFile("0").then(({ about }) => root.render(<Site {...pages} about={about as About} theme={theme} />), fail);
}
