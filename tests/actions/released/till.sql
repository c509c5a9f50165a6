BEGIN TRANSACTION;
CREATE TABLE purchases (id VARCHAR(32) PRIMARY KEY, user_id VARCHAR(64) NOT NULL, paid_minor INTEGER NOT NULL);
INSERT INTO "purchases" VALUES('PUR-10000','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-1','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-2','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-3','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-4','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-5','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-6','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-7','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-8','b10000',50000);
INSERT INTO "purchases" VALUES('PUR-9','b10000',50000);
CREATE TABLE refunds (
    action_id VARCHAR(32) NOT NULL,
    purchase_id VARCHAR(32) NOT NULL,
    amount_minor INTEGER NOT NULL,
    reference VARCHAR(64) NOT NULL
);
INSERT INTO "refunds" VALUES('0663c555bb97563739a18fe36f6ae5a5','PUR-1',1000,'credit');
CREATE TABLE supervisor_holds (
	resource VARCHAR(32) NOT NULL, 
	action_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (resource)
);
INSERT INTO "supervisor_holds" VALUES('e9059b818e62c1c200481aca7ace0012','0663c555bcfc79718d359ca9ed2be2c9');
CREATE TABLE supervisor_ledger (
	action_id VARCHAR(32) NOT NULL, 
	step INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	reason VARCHAR(32), 
	tool VARCHAR(64), 
	user_id VARCHAR(255), 
	decided_by VARCHAR(255), 
	recorded_at DATETIME NOT NULL, 
	PRIMARY KEY (action_id, step)
);
INSERT INTO "supervisor_ledger" VALUES('identity',0,1,'0557d730fde23d89ba68c68be20f52f2',NULL,NULL,NULL,NULL,'2026-12-29 12:57:38.272884');
INSERT INTO "supervisor_ledger" VALUES('0663c555bb97563739a18fe36f6ae5a5',1,1,'succeeded',NULL,'in_sql','b10000','b10000','2026-12-29 12:57:38.358898');
INSERT INTO "supervisor_ledger" VALUES('0663c555bc6e9a9b9a258ff941551302',1,1,'rejected','by_staff','in_sql','b10000','staff-1','2026-12-29 12:57:38.395116');
INSERT INTO "supervisor_ledger" VALUES('0663c555bcfc79718d359ca9ed2be2c9',1,1,'started',NULL,'unkeyed','b10000','b10000','2026-12-29 12:57:38.433627');
INSERT INTO "supervisor_ledger" VALUES('0663c555bcfc79718d359ca9ed2be2c9',2,1,'unknown','outcome_unknown','unkeyed','b10000','b10000','2026-12-29 12:57:38.443073');
CREATE INDEX refunds_by_purchase ON refunds (purchase_id);
COMMIT;
