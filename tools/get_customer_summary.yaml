title: {en: see your tier and totals, ko: 회원 등급과 누적 금액 보기}
description: Gives the customer's membership tier, number of orders and total spent.
use_when: The customer asks about their own tier, how many orders they have made, or what they have spent.
not_when: They ask how tiers work in general (knowledge), or about one order.
access: own
sql: |
  SELECT c.tier, o.currency, COUNT(o.id) AS order_count,
         COALESCE(SUM(CASE WHEN o.status <> 'cancelled' THEN
           o.total_minor - (SELECT COALESCE(SUM(amount_minor), 0) FROM refunds WHERE order_id = o.id) END), 0) AS spent_minor
  FROM customers c LEFT JOIN orders o ON o.customer_id = c.id
  WHERE c.id = :user_id GROUP BY c.tier, o.currency
reply:
  en: >
    You are a {{ tier | word(tiers) }} member.
    {% for r in rows if r.order_count %}You have placed {{ r.order_count }} order{{ 's' if r.order_count > 1 }}
    and spent {{ r.spent_minor | major(r.currency) | money(r.currency) }}, after refunds. {% endfor %}
  ko: >
    고객님은 {{ tier | word(tiers) }} 등급이에요.
    {% for r in rows if r.order_count %}지금까지 {{ r.order_count }}건을 주문하셨고,
    환불을 뺀 누적 구매 금액은 {{ r.spent_minor | major(r.currency) | money(r.currency) }}입니다. {% endfor %}
empty: {en: I couldn't find your account., ko: 회원 정보를 찾지 못했어요.}
