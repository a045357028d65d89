export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** A cookie lets the server send the first page in the right theme, with no flash. */
export const THEME_COOKIE = "ceteris-theme";
