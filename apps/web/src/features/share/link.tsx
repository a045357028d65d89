import { type ComponentProps, type MouseEvent, type ReactNode, use } from "react";
import { RoutingContext, setAddress } from "./router";

type Props = ComponentProps<"a"> & { href: string; prefetch?: boolean; scroll?: boolean };

/** In place of Next's. A link to a page that the site lacks is only its words, and a button to one is left out. */
export default function Link({ href, prefetch: _, scroll = true, onClick, ...props }: Props): ReactNode {
  if (!use(RoutingContext).has(href)) return props.className?.includes("button") ? null : props.children;
  function follow(event: MouseEvent<HTMLAnchorElement>): void {
    onClick?.(event);
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    setAddress(href, "push");
    if (scroll) scrollTo(0, 0);
  }
  return <a {...props} href={`#${href}`} onClick={follow} />;
}
