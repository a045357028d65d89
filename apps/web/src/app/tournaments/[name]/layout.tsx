import type { Metadata } from "next";
import type { ReactNode } from "react";
import { decoded } from "../../../navigation/paths";
import { TournamentFrame } from "../../../tournaments/tournament-frame";

interface Props {
  params: Promise<{ name: string }>;
  children: ReactNode;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const name = decoded((await params).name);
  return { title: { default: name, template: `%s · ${name} · Ceteris` } };
}

export default async function TournamentLayout({ params, children }: Props): Promise<ReactNode> {
  return <TournamentFrame name={decoded((await params).name)}>{children}</TournamentFrame>;
}
