import type { ComponentProps, ReactNode } from "react";

/** `look` lists classes of `styles/controls.css`, such as `primary` or `quiet small`. */
export function Button({ look, ...button }: ComponentProps<"button"> & { look?: string }): ReactNode {
  return <button type="button" className={look ? `button ${look}` : "button"} {...button} />;
}
