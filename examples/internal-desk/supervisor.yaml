format: 1
name: Staff desk
languages: [en, ko]
claims: [department]         # passed to the agents, beside the user's id and roles
