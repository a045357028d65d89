import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TrainingPage } from "../../../features/training/training-page";
import { decoded } from "../../../navigation/paths";

interface Props {
  params: Promise<{ name: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: decoded((await params).name) };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  return <TrainingPage name={decoded((await params).name)} />;
}
