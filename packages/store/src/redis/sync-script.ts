/** A holder that has been silent for this long is taken for dead. */
const LEASE_MS = 5000;
export const HEARTBEAT_MS = 1000;
export const WAKE_CHANNEL = "ceteris:wake";

/** A holder's whole state, so that sending it twice does no harm and a wiped Redis is rebuilt by the next heartbeat. */
export interface HolderState {
  id: string;
  /** Whether Redis should have a record of it. */
  known: boolean;
  /** The slots that it holds. */
  count: number;
  /** How many more it waits for, and the ceiling that they must fit under. */
  wants: number;
  ceiling: number;
}

/** Records a `HolderState`. Returns how many of its wants are granted. */
export const SYNC_SCRIPT = `
local key, me = KEYS[1], cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local quiet, used, before, line = 0, me.count, nil, {}

local fields = redis.call('HGETALL', key)
for i = 1, #fields, 2 do
  local name, value = fields[i], cjson.decode(fields[i + 1])
  if name == 'quiet' then quiet = value
  elseif value.expires < now then redis.call('HDEL', key, name)
  elseif name == me.id then before = value
  else
    used = used + value.count
    if value.waiting > 0 then line[#line + 1] = value end
  end
end

-- Our record is gone, so others' may be too: grant nothing until each has had time for a heartbeat.
if me.known and not before then
  quiet = now + ${1.5 * HEARTBEAT_MS}
  redis.call('HSET', key, 'quiet', cjson.encode(quiet))
end

local mine = {
  id = me.id, count = me.count, waiting = me.wants, ceiling = me.ceiling,
  since = before and before.waiting > 0 and before.since or now, expires = now + ${LEASE_MS},
}
if mine.waiting > 0 then line[#line + 1] = mine end

-- Room goes to whoever holds least, then to whoever has waited longest. Others' shares are left for them to fetch.
local function ahead(a, b)
  if a.count ~= b.count then return a.count < b.count end
  if a.since ~= b.since then return a.since < b.since end
  return a.id < b.id
end
local granted, woken = 0, {}
while now >= quiet do
  local first
  for _, holder in ipairs(line) do
    if holder.waiting > 0 and (not first or ahead(holder, first)) then first = holder end
  end
  if not first or used >= first.ceiling then break end
  if first ~= mine and not woken[first.id] then
    woken[first.id] = true
    redis.call('PUBLISH', '${WAKE_CHANNEL}', first.id)
  end
  used = used + 1
  first.count, first.waiting, first.since = first.count + 1, first.waiting - 1, now
  if first == mine then granted = granted + 1 end
end

if me.count == 0 and me.wants == 0 then redis.call('HDEL', key, me.id)
else redis.call('HSET', key, me.id, cjson.encode(mine)) end
redis.call('PEXPIRE', key, ${4 * LEASE_MS})
return granted
`;
