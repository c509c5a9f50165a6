title: legal matters
description: Contracts, non-disclosure agreements, data protection and disputes.
access: [legal]
remote:
  url: ${LEGAL_AGENT_URL}
  model: legal
  as_user: {audience: legal, secret: "${LEGAL_AGENT_SECRET}"}
examples:                    # model-written
  - Can you review this contract?
  - I need an NDA for a new partner
  - what is the liability cap in our standard terms
  - when does the reseller agreement expire
  - a customer sent a GDPR deletion request
  - we received a cease and desist letter
  - is this open source licence safe to use
  - who may sign contracts for the company
  - what's the status of the trademark dispute
  - does the agreement have a termination clause
  - do we need a data processing agreement with this vendor
  - is there a litigation hold on these files
