UPDATE "runs" SET "spec" = (left("spec"::text, -1) || ',"outcomes":[]}')::json
WHERE "kind" IN ('study', 'preview') AND "spec"->'outcomes' IS NULL;
