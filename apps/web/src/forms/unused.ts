import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { call } from "../api/client";

const ENDPOINT = "GET /api/unused-seed";

/** Also a name for a copy of the run `original`. Neither is kept from one form to the next, since the last form's launch may have used them. */
export function useUnused(original?: string): UseQueryResult<{ seed: number; name: string }> {
  const query = { name: original && `${original.slice(0, 59)}-copy` };
  return useQuery({ queryKey: [ENDPOINT, query], queryFn: () => call(ENDPOINT, { query }), gcTime: 0 });
}
