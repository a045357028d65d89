import { Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { label } from "../format";
import { THEME_COOKIE, THEMES, type Theme } from "./theme";

const ICONS = { system: Monitor, light: Sun, dark: Moon };
const YEAR = 365 * 24 * 60 * 60;

export function ThemeSwitch({ initial }: { initial: Theme }): ReactNode {
  const [theme, setTheme] = useState(initial);
  function choose(next: Theme): void {
    setTheme(next);
    document.documentElement.dataset.theme = next;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `${THEME_COOKIE}=${next}; path=/; max-age=${YEAR}; samesite=lax`;
  }
  return (
    <div className="segments icons">
      {THEMES.map((option) => {
        const Icon = ICONS[option];
        const name = `${label(option)} theme`;
        return (
          <button
            key={option}
            type="button"
            title={name}
            aria-label={name}
            aria-pressed={option === theme}
            onClick={() => choose(option)}
          >
            <Icon />
          </button>
        );
      })}
    </div>
  );
}
