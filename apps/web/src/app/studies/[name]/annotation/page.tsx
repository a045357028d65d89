import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Annotation } from "../../../../features/annotation/annotation";
import { decoded } from "../../../../navigation/paths";

export const metadata: Metadata = { title: "Annotation" };

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <Annotation runId={decoded((await params).name)} />;
}
