import type { Metadata } from "next";
import type { ReactNode } from "react";
import { decoded } from "./paths";

/** Of a layout under a `[name]` segment. A page there has no children. */
export interface NamedProps {
  params: Promise<{ name: string }>;
  children: ReactNode;
}

export async function nameIn({ params }: Pick<NamedProps, "params">): Promise<string> {
  return decoded((await params).name);
}

export async function titledByName(props: NamedProps): Promise<Metadata> {
  const name = await nameIn(props);
  return { title: { default: name, template: `%s · ${name} · Ceteris` } };
}
