import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { LoaderCircle, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useRequest } from "../api/queries";
import { Button, Failure, Loading, Panel, useDebounced } from "../ui";

export interface Estimating<Estimate> {
  /** A text that changes whenever the form does. */
  draftKey: string;
  estimate: Estimate | undefined;
  error: Error | null;
  /** Whether these are still those of an earlier form. */
  stale: boolean;
}

/** The server's estimate of a form, asked for whenever typing pauses. */
export function useEstimate<Estimate>(
  draftKey: string,
  read: (signal: AbortSignal) => Promise<Estimate>,
  enabled = true,
): Estimating<Estimate> {
  const isSettled = useDebounced(draftKey, 400) === draftKey;
  const { data, error, isPlaceholderData, isPending } = useQuery({
    queryKey: ["estimate", draftKey],
    queryFn: ({ signal }) => read(signal),
    enabled: isSettled && enabled,
    placeholderData: keepPreviousData,
    // Each holds on to its form, whose items may be large.
    gcTime: 0,
  });
  return { draftKey, estimate: error ? undefined : data, error, stale: !isSettled || isPlaceholderData || isPending };
}

interface Props<Estimate> {
  estimating: Estimating<Estimate>;
  figures(estimate: Estimate): ReactNode;
  /** What its button says. */
  action: string;
  disabled?: boolean;
  /** Starts the run, and gives the address of its page. */
  launch(): Promise<string>;
  onLaunched(): void;
  /** Further buttons. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function LaunchPanel<Estimate>(props: Props<Estimate>): ReactNode {
  const { estimating, figures, action, disabled, launch, onLaunched, actions, children } = props;
  const { draftKey, estimate, error, stale } = estimating;
  const router = useRouter();
  const request = useRequest<string, string>(launch);
  // Nothing is spent until the estimate on screen is this very form's.
  const blocked = disabled || stale || error !== null || request.isPending || request.isSuccess;
  function onSuccess(address: string): void {
    onLaunched();
    router.push(address);
  }
  return (
    <Panel
      title="Before you spend"
      hint="An estimate, which follows the form."
      actions={stale && <LoaderCircle className="spin muted" />}
    >
      {error ? <Failure error={error} /> : estimate ? figures(estimate) : <Loading />}
      {request.variables === draftKey && <Failure sent error={request.error} />}
      <div className="row">
        <Button look="primary" disabled={blocked} onClick={() => request.mutate(draftKey, { onSuccess })}>
          <Play /> {action}
        </Button>
        {actions}
      </div>
      {children}
    </Panel>
  );
}
