import "../styles/base.css";
import "../styles/controls.css";
import "../styles/surfaces.css";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Frame } from "../features/annotation/frame";
import { THEME_COOKIE, THEMES } from "../shell/theme";

export const metadata: Metadata = {
  title: { default: "Ceteris", template: "%s · Ceteris" },
  description: "Does the way something is said change how LLM agents treat the speaker?",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const chosen = (await cookies()).get(THEME_COOKIE)?.value;
  const theme = THEMES.find((known) => known === chosen) ?? "system";
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Frame theme={theme}>{children}</Frame>
      </body>
    </html>
  );
}
