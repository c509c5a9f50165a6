CREATE TABLE purchases (id VARCHAR(32) PRIMARY KEY, user_id VARCHAR(64) NOT NULL, paid_minor INTEGER NOT NULL);
CREATE TABLE refunds (
    action_id VARCHAR(32) NOT NULL,
    purchase_id VARCHAR(32) NOT NULL,
    amount_minor INTEGER NOT NULL,
    reference VARCHAR(64) NOT NULL
);
CREATE INDEX refunds_by_purchase ON refunds (purchase_id);
