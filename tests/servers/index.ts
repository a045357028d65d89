export { hasPostgres, startPostgres } from "./postgres";
export { freePort, type TestServer } from "./process";
export { hasRedis, startRedis } from "./redis";
