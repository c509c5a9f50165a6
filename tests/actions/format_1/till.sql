-- Written by release 0.1 on the till workspace.
BEGIN TRANSACTION;
CREATE TABLE purchases (id VARCHAR(32) PRIMARY KEY, user_id VARCHAR(64) NOT NULL, paid_minor INTEGER NOT NULL);
INSERT INTO "purchases" VALUES('PUR-1','b1',50000);
INSERT INTO "purchases" VALUES('PUR-2','b1',50000);
INSERT INTO "purchases" VALUES('PUR-3','b1',50000);
CREATE TABLE refunds (
    action_id VARCHAR(32) NOT NULL,
    purchase_id VARCHAR(32) NOT NULL,
    amount_minor INTEGER NOT NULL,
    reference VARCHAR(64) NOT NULL
);
INSERT INTO "refunds" VALUES('066378fb98a26f4210f0f888857558e2','PUR-1',1000,'credit');
CREATE TABLE supervisor_holds (
	resource VARCHAR(32) NOT NULL, 
	action_id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (resource)
);
INSERT INTO "supervisor_holds" VALUES('e9059b818e62c1c200481aca7ace0012','066378fba1c56b3137ec0ee309407d00');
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
INSERT INTO "supervisor_ledger" VALUES('identity',0,1,'25615cdfe3ae6fa8737acfdb70e6da7c',NULL,NULL,NULL,NULL,'2026-12-25 17:52:08.134030');
INSERT INTO "supervisor_ledger" VALUES('066378fb98a26f4210f0f888857558e2',1,1,'succeeded',NULL,'in_sql','b1','b1','2026-12-25 17:52:08.784090');
INSERT INTO "supervisor_ledger" VALUES('066378fba1c56b3137ec0ee309407d00',1,1,'started',NULL,'unkeyed','b1','b1','2026-12-25 17:52:09.315827');
INSERT INTO "supervisor_ledger" VALUES('066378fba1c56b3137ec0ee309407d00',2,1,'unknown','outcome_unknown','unkeyed','b1','b1','2026-12-25 17:52:09.389010');
CREATE INDEX refunds_by_purchase ON refunds (purchase_id);
COMMIT;
