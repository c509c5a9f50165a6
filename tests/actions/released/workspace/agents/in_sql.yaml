description: Refunds with the tool in_sql.
tools: [in_sql]
