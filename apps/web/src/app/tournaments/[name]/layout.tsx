import type { ReactNode } from "react";
import { TournamentFrame } from "../../../features/tournament/tournament-frame";
import { type NamedProps, nameIn, titledByName } from "../../../navigation/named-layout";

export const generateMetadata = titledByName;

export default async function TournamentLayout(props: NamedProps): Promise<ReactNode> {
  return <TournamentFrame name={await nameIn(props)}>{props.children}</TournamentFrame>;
}
