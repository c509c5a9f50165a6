description: Closes the account.
access: own
examples: [Close my account]
action: {confirm: admin}
mcp: {server: far, tool: close, with: {account: "{{ user_id }}"}}
