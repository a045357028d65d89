import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is made on request, so fetching the links in view ahead of time would only double the server's requests. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
