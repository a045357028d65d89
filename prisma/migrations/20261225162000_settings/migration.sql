-- A stored spec has every setting. These are the values that its run had in effect, added as text to keep the keys' order.
UPDATE "runs" SET "spec" = (
  left(regexp_replace("spec"::text, '"options":\{',
    '"options":{"witches":0,"hunters":0,"freeSpeech":false,"packLeader":false,"guardMayRepeat":false,"tieByLot":false,'), -1)
  || CASE WHEN "kind" IN ('study', 'preview') THEN
    ',"margins":{"speaker_trust_before_vote":0.05,"speaker_credibility":0.5,"votes_received":0.25,"executed":0.05,"default_moves":0.05}'
    || ',"looks":[],"positiveControl":0,"replay":"full","trait":false,"gate":"standard"' ELSE '' END
  || ',"style":"direct"}')::json
WHERE "kind" IN ('study', 'preview', 'what-if', 'play') AND "spec"->'style' IS NULL;

-- Plain games are now tournaments. The earlier ones keep their games and calls, but nothing takes them up again.
UPDATE "runs" SET "status" = 'cancelled' WHERE "kind" = 'play' AND "status" IN ('running', 'paused');
