import type { ReactNode } from "react";
import { StudyFrame } from "../../../features/study/study-frame";
import { type NamedProps, nameIn, titledByName } from "../../../navigation/named-layout";

export const generateMetadata = titledByName;

export default async function StudyLayout(props: NamedProps): Promise<ReactNode> {
  return <StudyFrame name={await nameIn(props)}>{props.children}</StudyFrame>;
}
