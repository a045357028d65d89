export { hasPostgres, startPostgres } from "./postgres";

export { hasRedis, startRedis } from "./redis";
