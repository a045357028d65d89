"use client";

import type { ReactNode } from "react";
import { Button, Failure, PageHead } from "../ui";

export default function PageError({ error, reset }: { error: Error; reset(): void }): ReactNode {
  const retry = <Button onClick={reset}>Try again</Button>;
  return (
    <>
      <PageHead title="This page could not be shown" actions={retry}>
        Running studies are not affected.
      </PageHead>
      <Failure error={error} />
    </>
  );
}
