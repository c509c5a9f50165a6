CREATE TABLE public.purchases (
    id character varying(32) NOT NULL,
    user_id character varying(64) NOT NULL,
    paid_minor integer NOT NULL
);
CREATE TABLE public.refunds (
    action_id character varying(32) NOT NULL,
    purchase_id character varying(32) NOT NULL,
    amount_minor integer NOT NULL,
    reference character varying(64) NOT NULL
);
CREATE TABLE public.supervisor_holds (
    resource character varying(32) NOT NULL,
    action_id character varying(32) NOT NULL
);
CREATE TABLE public.supervisor_ledger (
    action_id character varying(32) NOT NULL,
    step integer NOT NULL,
    format integer NOT NULL,
    status character varying(32) NOT NULL,
    reason character varying(32),
    tool character varying(64),
    user_id character varying(255),
    decided_by character varying(255),
    recorded_at timestamp with time zone NOT NULL
);
INSERT INTO public.purchases VALUES ('PUR-10000', 'b10000', 50000);
INSERT INTO public.purchases VALUES ('PUR-901', 'b10000', 50000);
INSERT INTO public.purchases VALUES ('PUR-10001', 'b10001', 50000);
INSERT INTO public.purchases VALUES ('PUR-902', 'b10001', 50000);
INSERT INTO public.purchases VALUES ('PUR-10002', 'b10002', 50000);
INSERT INTO public.purchases VALUES ('PUR-903', 'b10002', 50000);
INSERT INTO public.purchases VALUES ('PUR-10003', 'b10003', 50000);
INSERT INTO public.purchases VALUES ('PUR-904', 'b10003', 50000);
INSERT INTO public.purchases VALUES ('PUR-10004', 'b10004', 50000);
INSERT INTO public.purchases VALUES ('PUR-905', 'b10004', 50000);
INSERT INTO public.refunds VALUES ('0663ca90f485c38e510c6f3175267237', 'PUR-901', 1000, 'credit');
INSERT INTO public.supervisor_holds VALUES ('dfdce21e1fd5e80cdc100e159530f22c', '0663ca90f6524c415d89a253e5661905');
INSERT INTO public.supervisor_holds VALUES ('584719ce1ad84080302c8fd0a4967b8f', '0663ca90f8f13e4e69fe769034c41f43');
INSERT INTO public.supervisor_ledger VALUES ('identity', 0, 1, 'edddb53c97a6675ef62af66e111bebfd', NULL, NULL, NULL, NULL, '2026-12-29 19:12:06.575634+00');
INSERT INTO public.supervisor_ledger VALUES ('0663ca90f485c38e510c6f3175267237', 1, 1, 'succeeded', NULL, 'in_sql', 'b10000', 'b10000', '2026-12-29 19:12:06.78173+00');
INSERT INTO public.supervisor_ledger VALUES ('0663ca90f6524c415d89a253e5661905', 1, 1, 'started', NULL, 'unkeyed', 'b10001', 'b10001', '2026-12-29 19:12:06.925688+00');
INSERT INTO public.supervisor_ledger VALUES ('0663ca90f6524c415d89a253e5661905', 2, 1, 'unknown', 'outcome_unknown', 'unkeyed', 'b10001', 'b10001', '2026-12-29 19:12:06.957839+00');
INSERT INTO public.supervisor_ledger VALUES ('0663ca90f8f13e4e69fe769034c41f43', 1, 1, 'started', NULL, 'keyed', 'b10002', 'b10002', '2026-12-29 19:12:07.114984+00');
ALTER TABLE ONLY public.purchases
    ADD CONSTRAINT purchases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.supervisor_holds
    ADD CONSTRAINT supervisor_holds_pkey PRIMARY KEY (resource);
ALTER TABLE ONLY public.supervisor_ledger
    ADD CONSTRAINT supervisor_ledger_pkey PRIMARY KEY (action_id, step);
CREATE INDEX refunds_by_purchase ON public.refunds USING btree (purchase_id);
