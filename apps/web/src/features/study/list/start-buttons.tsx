import type { StudyInput } from "@ceteris/experiment";
import { BookOpen, LoaderCircle, type LucideIcon, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { call, useApi, useRequest } from "../../../api";
import { paths } from "../../../navigation/paths";
import { Button, Failure } from "../../../ui";

interface Props {
  icon: LucideIcon;
  look?: string;
  /** Undefined until it can be done. */
  start?(): Promise<{ study: string }>;
  children: string;
}

function StartButton({ icon: Icon, look, start, children }: Props): ReactNode {
  const router = useRouter();
  const request = useRequest(async () => start?.());
  async function open(): Promise<void> {
    // The list that holds this button changes as the study arrives, so the move must not depend on the button staying.
    const started = await request.mutateAsync().catch(() => null);
    if (started) router.push(paths.study(started.study));
  }
  return (
    <>
      <Button look={look} disabled={!start || request.isPending} onClick={open}>
        {request.isPending ? <LoaderCircle className="spin" /> : <Icon />} {children}
      </Button>
      <Failure error={request.error} />
    </>
  );
}

/** One that is here already is only opened, whatever its state. */
function openDemo(demo: StudyInput): Promise<{ study: string }> {
  return call("GET /api/studies/{name}", { name: demo.name }).catch(() => call("POST /api/studies", { body: demo }));
}

/** The two studies that need no key: a finished one of a real model, and the demo. */
export function StartButtons({ primary }: { primary?: boolean }): ReactNode {
  const demo = useApi("GET /api/catalog", {}).data?.presets.find(({ id }) => id === "demo")?.study;
  return (
    <>
      <StartButton icon={BookOpen} look={primary ? "primary" : undefined} start={() => call("POST /api/example", {})}>
        Open a real study
      </StartButton>
      <StartButton icon={Play} start={demo && (() => openDemo(demo))}>
        Run the demo
      </StartButton>
    </>
  );
}
