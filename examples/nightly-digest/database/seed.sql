-- Made-up inquiries, written by a model. Times are in UTC.
CREATE TABLE inquiries (id INTEGER PRIMARY KEY, received_at TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE digests (day TEXT PRIMARY KEY, inquiries INTEGER NOT NULL, body TEXT NOT NULL);

INSERT INTO inquiries (received_at, body) VALUES
  ('2030-01-29 14:50:00', 'Do you deliver on Saturdays?'),
  ('2030-01-29 15:10:00', 'My parcel was due on Monday and has still not come.'),
  ('2030-01-30 01:25:00', '배송이 사흘째 멈춰 있어요. 언제 받을 수 있나요?'),
  ('2030-01-30 06:40:00', 'I was charged twice for one order.'),
  ('2030-01-30 14:55:00', '쿠폰 코드가 적용되지 않습니다.'),
  ('2030-01-30 15:05:00', 'How do I change my password?');
