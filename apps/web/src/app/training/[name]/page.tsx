import type { Metadata } from "next";
import type { ReactNode } from "react";
import { decoded } from "../../../navigation/paths";
import { RunPage } from "../../../training/run-page";

interface Props {
  params: Promise<{ name: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: decoded((await params).name) };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  return <RunPage name={decoded((await params).name)} />;
}
