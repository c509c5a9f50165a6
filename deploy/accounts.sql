-- The two accounts of docs/actions.md, and the ledger. It runs at each `docker compose up`, after the seed.
\getenv reads_password READS_PASSWORD
\getenv actions_password ACTIONS_PASSWORD

SELECT format('CREATE ROLE %I', name) FROM unnest(ARRAY['support_reads', 'support_actions']) AS name
WHERE to_regrole(name) IS NULL \gexec
ALTER ROLE support_reads LOGIN PASSWORD :'reads_password';
ALTER ROLE support_actions LOGIN PASSWORD :'actions_password';

-- Made here, because the account that owns a table can also empty it.
CREATE TABLE IF NOT EXISTS supervisor_ledger (
    action_id   varchar(32) NOT NULL,
    step        integer NOT NULL,
    format      integer NOT NULL,
    status      varchar(32) NOT NULL,
    reason      varchar(32),
    tool        varchar(64),
    user_id     varchar(255),
    decided_by  varchar(255),
    recorded_at timestamptz NOT NULL,
    PRIMARY KEY (action_id, step)
);
CREATE TABLE IF NOT EXISTS supervisor_holds (
    resource  varchar(32) PRIMARY KEY,
    action_id varchar(32) NOT NULL
);
GRANT SELECT, INSERT ON supervisor_ledger TO support_actions;
GRANT SELECT, INSERT, DELETE ON supervisor_holds TO support_actions;

-- What the sample shop's tools read and write. For another workspace, put its own grants here.
GRANT SELECT ON customers, orders, refunds, returns, delivery_reports TO support_reads, support_actions;
GRANT UPDATE (status, address) ON orders TO support_actions;
GRANT INSERT ON refunds, returns, delivery_reports TO support_actions;
GRANT USAGE ON refunds_id_seq, returns_id_seq, delivery_reports_id_seq TO support_actions;
