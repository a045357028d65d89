import type { Metadata } from "next";
import type { ReactNode } from "react";
import { decoded } from "../../../navigation/paths";
import { StudyFrame } from "../../../study/study-frame";

interface Props {
  params: Promise<{ name: string }>;
  children: ReactNode;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const name = decoded((await params).name);
  return { title: { default: name, template: `%s · ${name} · Ceteris` } };
}

export default async function StudyLayout({ params, children }: Props): Promise<ReactNode> {
  return <StudyFrame name={decoded((await params).name)}>{children}</StudyFrame>;
}
