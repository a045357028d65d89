import type { ReactNode } from "react";
import { type NamedProps, nameIn, titledByName } from "../../../navigation/named-layout";
import { StudyFrame } from "../../../study/study-frame";

export const generateMetadata = titledByName;

export default async function StudyLayout(props: NamedProps): Promise<ReactNode> {
  return <StudyFrame name={await nameIn(props)}>{props.children}</StudyFrame>;
}
