import type { ReactNode } from "react";
import { StudiesPage } from "../studies/studies-page";

export default function Page(): ReactNode {
  return <StudiesPage />;
}
