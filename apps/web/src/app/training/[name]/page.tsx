import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TrainingPage } from "../../../features/training/training-page";
import { type NamedProps, nameIn } from "../../../navigation/named-layout";

type Props = Pick<NamedProps, "params">;

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: await nameIn(props) };
}

export default async function Page(props: Props): Promise<ReactNode> {
  return <TrainingPage name={await nameIn(props)} />;
}
