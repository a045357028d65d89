import type { ReactNode } from "react";
import { type NamedProps, nameIn, titledByName } from "../../../navigation/named-layout";
import { TournamentFrame } from "../../../tournaments/tournament-frame";

export const generateMetadata = titledByName;

export default async function TournamentLayout(props: NamedProps): Promise<ReactNode> {
  return <TournamentFrame name={await nameIn(props)}>{props.children}</TournamentFrame>;
}
