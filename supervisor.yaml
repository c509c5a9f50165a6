format: 1
name: Sample shop
languages: [en, ko]
guests: true
# Finds the customer who has an address, so that a guest can sign in with a mailed code.
sign_in: SELECT id AS user_id FROM customers WHERE LOWER(email) = :email

databases:
  main:
    file: shop.db            # in the data folder, unless SUPERVISOR_DATABASE_URL is set
    seed: database/seed.py

# Tools' rules and replies share these. The pages under indexes/policies/ state them too.
values:
  return_days: 30
  approval_above: {USD: 100, KRW: 100000}
  states:
    processing: {en: being prepared, ko: 상품 준비 중}
    shipped: {en: on its way, ko: 배송 중}
    delivered: {en: delivered, ko: 배송 완료}
    cancelled: {en: cancelled, ko: 주문 취소}
  tiers:
    standard: {en: standard, ko: 일반}
    silver: {en: silver, ko: 실버}
    gold: {en: gold, ko: 골드}
  problems:
    lost: {en: not received, ko: 미수령}
    damaged: {en: damaged, ko: 파손}
    incomplete: {en: missing an item, ko: 상품 누락}

demo:
  user: c1
  messages:
    - Where is my order ORD-1002?
    - Cancel ORD-1001
    - I want a refund for the espresso machine
    - What is your return policy?
    - ORD-1002 배송 언제 오나요?
