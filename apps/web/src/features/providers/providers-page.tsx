"use client";

import type { ReactNode } from "react";
import { useApi } from "../../api";
import { Loaded, Notice, PageHead } from "../../ui";
import { ProviderCard } from "./provider-card";

export function ProvidersPage(): ReactNode {
  const providers = useApi("GET /api/providers", {});
  return (
    <>
      <PageHead title="Providers">Keys come from the environment or a .env file, and never reach the browser.</PageHead>
      <Loaded query={providers}>
        {(all) =>
          [true, false].map((ready) => (
            <div key={String(ready)} className="cards">
              {all
                .filter((provider) => provider.ready === ready)
                .map((provider) => (
                  <ProviderCard key={provider.name} provider={provider} />
                ))}
            </div>
          ))
        }
      </Loaded>
      <Notice>
        To add any OpenAI-compatible server, set <code>NAME_BASE_URL</code>, and <code>NAME_API_KEY</code> if it needs
        one. Its models are then <code>name/model</code>.
      </Notice>
    </>
  );
}
