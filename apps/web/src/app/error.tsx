"use client";

import type { ReactNode } from "react";
import { PageHead } from "../ui/page-head";
import { Failure } from "../ui/states";

export default function PageError({ error, reset }: { error: Error; reset(): void }): ReactNode {
  const retry = (
    <button type="button" className="button" onClick={reset}>
      Try again
    </button>
  );
  return (
    <>
      <PageHead title="This page could not be shown" actions={retry}>
        Running studies are not affected.
      </PageHead>
      <Failure error={error} />
    </>
  );
}
