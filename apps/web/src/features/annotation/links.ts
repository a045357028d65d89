import type { Link } from "@ceteris/features/annotation";
import { useQuery, useQueryClient } from "@tanstack/react-query";

/** Each link's path, by rater. */
export type Links = Record<string, string>;

const KEY = "rater links";

const kept = (): Links => JSON.parse(sessionStorage.getItem(KEY) ?? "{}");

/** The server can't show a link again, so the browser's tab keeps those that it made, whatever page it has gone on to. */
export function useLinks(): [links: Links, keep: (made: readonly Link[]) => void] {
  const client = useQueryClient();
  const { data = {} } = useQuery({ queryKey: [KEY], queryFn: kept });
  function keep(made: readonly Link[]): void {
    const links = { ...kept(), ...Object.fromEntries(made.map(({ rater, path }) => [rater, path])) };
    client.setQueryData([KEY], links);
    sessionStorage.setItem(KEY, JSON.stringify(links));
  }
  return [data, keep];
}
