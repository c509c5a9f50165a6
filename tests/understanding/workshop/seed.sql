CREATE TABLE jobs (member TEXT);
CREATE TABLE parts (maker TEXT, part TEXT);
INSERT INTO parts VALUES ('Brooks', 'saddle'), ('Busch and Mueller', 'lamp'), ('Ortlieb', 'pannier');
