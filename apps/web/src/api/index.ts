export { allPages, call, fileAt, type Input, type Params, type Reply, withQuery } from "./client";
export { useAction, useApi, useRequest } from "./queries";
