"use client";

import { useParams } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { useApi } from "../../api";
import { decoded } from "../../navigation/paths";
import { Link, Loaded } from "../../ui";
import styles from "./manual.module.css";

function Article({ title, html }: { title: string; html: string }): ReactNode {
  // The browser looked for the anchor before the text had come.
  useEffect(() => {
    document.title = `${title} · Ceteris`;
    document.getElementById(decoded(location.hash.slice(1)))?.scrollIntoView();
  }, [title]);
  // biome-ignore lint/security/noDangerouslySetInnerHtml: it is made from the package's own files, with their HTML left out.
  return <article className={`panel ${styles.page}`} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function ManualPage(): ReactNode {
  const page = useParams<{ page?: string[] }>().page?.join("/");
  return (
    <>
      {page && <Link href="/manual">The manual's contents</Link>}
      <Loaded query={useApi("GET /api/manual", { query: { page } })}>{(shown) => <Article {...shown} />}</Loaded>
    </>
  );
}
