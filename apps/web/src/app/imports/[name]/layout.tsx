import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CollectionFrame } from "../../../imports/collection-frame";
import { decoded } from "../../../navigation/paths";

interface Props {
  params: Promise<{ name: string }>;
  children: ReactNode;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const name = decoded((await params).name);
  return { title: { default: name, template: `%s · ${name} · Ceteris` } };
}

export default async function CollectionLayout({ params, children }: Props): Promise<ReactNode> {
  return <CollectionFrame name={decoded((await params).name)}>{children}</CollectionFrame>;
}
