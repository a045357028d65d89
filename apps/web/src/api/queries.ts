import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useRef } from "react";
import { call, type Endpoint, type Input, type Reply } from "./client";

interface Options<E extends Endpoint> {
  enabled?: boolean;
  /** Milliseconds until it is read again, given the last reply. */
  refresh?: (reply: Reply<E>) => number | false;
  /** Shows the last page while the next one loads. */
  keep?: boolean;
}

export function useApi<E extends Endpoint>(
  endpoint: E,
  input: Input<E>,
  { enabled, refresh, keep }: Options<E> = {},
): UseQueryResult<Reply<E>> {
  return useQuery<Reply<E>>({
    queryKey: [endpoint, input],
    queryFn: ({ signal }) => call(endpoint, input, signal),
    enabled,
    refetchInterval: ({ state }) => (state.data && refresh ? refresh(state.data) : false),
    placeholderData: keep ? keepPreviousData : undefined,
  });
}

/** Any work that changes something on the server. All that is on screen is read again after it. */
export function useRequest<Result, Given = void>(
  send: (given: Given) => Promise<Result>,
): UseMutationResult<Result, Error, Given> {
  const client = useQueryClient();
  // A button is disabled only by the next render, and a double click would by then have started, and paid for, two.
  const underWay = useRef(false);
  const request = useMutation({
    mutationFn: async (given: Given) => {
      try {
        return await send(given);
      } finally {
        underWay.current = false;
      }
    },
    onSettled: () => client.invalidateQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith("GET") }),
  });
  const mutate: typeof request.mutate = (...args) => {
    if (underWay.current) return;
    underWay.current = true;
    request.mutate(...args);
  };
  return { ...request, mutate };
}

/** The same for one request. */
export function useAction<E extends Endpoint>(endpoint: E): UseMutationResult<Reply<E>, Error, Input<E>> {
  return useRequest((input: Input<E>) => call(endpoint, input));
}
