import type { ReactNode } from "react";
import { Link } from "../ui/link";
import { PageHead } from "../ui/page-head";

export default function NotFound(): ReactNode {
  return (
    <PageHead title="There is no such page">
      Check the address, or go to <Link href="/">the studies</Link>.
    </PageHead>
  );
}
