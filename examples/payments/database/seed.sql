CREATE TABLE payments (
  id TEXT PRIMARY KEY,
  user_id TEXT NOT NULL,
  charge_id TEXT NOT NULL,   -- the provider's id
  product TEXT NOT NULL,
  paid_minor INTEGER NOT NULL
);
CREATE TABLE refunds (
  provider_id TEXT PRIMARY KEY,
  payment_id TEXT NOT NULL REFERENCES payments (id),
  amount_minor INTEGER NOT NULL
);
INSERT INTO payments VALUES
  ('PAY-1001', 'u1', 'ch_a1', 'Monthly plan', 2900),
  ('PAY-1002', 'u1', 'ch_a2', 'Workshop ticket', 25000),
  ('PAY-1003', 'u2', 'ch_b1', 'Monthly plan', 2900),
  ('PAY-1004', 'u1', 'py_a3', 'Handbook, paid by bank debit', 4000),
  ('PAY-1005', 'u1', 'py_closed', 'Poster, paid from an account that is now closed', 1500);
