# One action of each kind, as the release saw them. Never edit it: its pending actions would be stale, and rightly so.
format: 1
languages: [en]
guests: true
databases:
  main: {file: till.db, seed: schema.sql}
values:
  staff_above: 100
mcp_servers:
  far: {url: "${PAYMENTS_URL}/mcp"}
