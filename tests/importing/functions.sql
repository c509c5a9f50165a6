-- Databricks notebook source
-- MAGIC %md
-- MAGIC # The desk's tools
-- MAGIC We CREATE FUNCTION statements here; don't run twice.

-- COMMAND ----------

USE CATALOG main;
-- 고객의 청구서를 조회합니다; it's a lookup
CREATE OR REPLACE FUNCTION `main`.`billing-prod`.Find_Invoices(
  customer STRING COMMENT '고객 이름, as in {{ 7 * 7 }} or ${HOME}',
  state STRING DEFAULT NULL COMMENT "Only those in this state",
  at_least DECIMAL(10, 2) DEFAULT 0.5,
  since DATE DEFAULT current_date() - INTERVAL 30 DAYS
)
RETURNS TABLE (invoice STRING COMMENT 'Its number', total DOUBLE)
READS SQL DATA
COMMENT 'A customer''s invoices; {% raw %} isn\'t a template: really'
RETURN
  SELECT i.id, i.amount /* gross; in USD */
  FROM main.`billing-prod`.invoices i
  WHERE i.customer = find_invoices.customer
    AND (Find_Invoices.state IS NULL OR state = find_invoices.state)
    AND amount >= at_least AND issued >= since AND id <> ':none'
  ORDER BY id DESC;
GRANT EXECUTE ON FUNCTION main.`billing-prod`.find_invoices TO `account users`

-- COMMAND ----------

-- DBTITLE 1,The caller's own
CREATE FUNCTION IF NOT EXISTS ${catalog}.billing.my_total()
RETURNS DOUBLE
RETURN SELECT sum(amount) FROM ${catalog}.billing.invoices WHERE customer = current_user()

-- COMMAND ----------

create function main.billing.invoice_state(id string) returns table
return (select state from main.billing.invoices where id = id);

SELECT * FROM main.billing.invoice_state('A-1');

CREATE FUNCTION main.billing.late_fee(days INT COMMENT 'Days "overdue"', rate DOUBLE DEFAULT 1.5)
RETURNS STRING
LANGUAGE PYTHON
COMMENT 'Works out the late fee'
AS $$
  # it's charged by the day; never waived
  note = """Fee:
  {}"""
  return note.format(days * rate)
$$;
