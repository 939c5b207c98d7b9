SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.allowances (
    key character varying NOT NULL,
    full_at double precision NOT NULL
);
CREATE TABLE public.saves (
    id character varying NOT NULL,
    content bytea NOT NULL,
    created timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sms_checkpoints (
    player character varying NOT NULL,
    expires double precision NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.sms_games (
    player character varying NOT NULL,
    save bytea NOT NULL,
    earlier bytea
);
CREATE TABLE public.sms_links (
    player character varying NOT NULL,
    save_id character varying NOT NULL
);
CREATE TABLE public.sms_replies (
    player character varying NOT NULL,
    message character varying NOT NULL,
    expires double precision NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.storage (
    id integer NOT NULL,
    used_bytes bigint NOT NULL
);
INSERT INTO public.alembic_version VALUES ('sms');
INSERT INTO public.allowances VALUES ('00000000000000000000000000000000', 1798675708.6379485);
INSERT INTO public.allowances VALUES ('sms 2b204497915f9ff68e2bf90111f7cb875af419b8b5d1bb2f8e2320959376eaac', 1798676770.4657917);
INSERT INTO public.saves VALUES ('hcrv4dr46ar4sypdujprblydil', '\xa7269dbde9ed01000000aea2fb74ff4d8e4d0b82401884effe8ae5bd98b0caaea6a6d061f1033ca4215ecaf560a622d91adaa9e8bf2756d0309779068679c26d1cdab1bc820bcd383c6a01189aaeaf2770f3fc8bb46618678c16f909a228da52ec70f121d9611f201d475cd02533cf0bf6193230e3425f4898a43b96ad6414a6c93188651ce90a17c67fc74ce5b717c43e17501418aa7ea82ef333ead8b64a2c95ac33aabb84ccd6c8fce8dcb5f57407975a26d958d4a6d64b2aa5d31b00', '2026-12-31 00:08:27.628603+00');
INSERT INTO public.saves VALUES ('nyg4jg5tebe5pmvqqaxdvespa6', '\xa7269dbde9ed01000000aa864258ac4d8e4d0b82401884ffcaf25e4c586577b535850ee207784825f652ae873015c9d6d04e45ff3db18286b9cc3330cc136ee3d08ea72b78d08cc3a35680a1e9fa7a02af28bec86c8671c6685198218a922dc5ae541f220e7984184ea4a24bf68320ca05b2b02f155b489ced77be586928de67c728d570c274a9acffce5febbfbd280da582b2c450f54375999f51d7710cc20d620bca3c42669b647e74eeda7aba836711cef9c6e6367bbd0100', '2026-12-31 00:26:00.460068+00');
INSERT INTO public.sms_checkpoints VALUES ('2b204497915f9ff68e2bf90111f7cb875af419b8b5d1bb2f8e2320959376eaac', 1799281560.441805, '\x9e4ddb759c9990288b86d309ba5a10a02ca128f117c6d3d0abbaaad57f3a387663707974686f6e2d3331312d3537643933346336edf72136c720f1c71d55d6f38357dd8daf6efcdb4c69318c7fc8acc60f915b297801eddacd4a85401407f069fccab6f5002d3b8b0b1ad1a5f6cd72826855abd20902af867a897a8d9ee2be92cb76033d410476664417bd41f0173933673e1c15fdad86244556f061030edfa9bab9bebbd2c7f9c14e7cb996cff2632305c527725f88d60d44c03bc07780df001440424808092121248484901012424248080921212484849010124242480809212124848490101242424808092121248484901012424248f84f25bc8fe61bb77baee6d3a58d429bb856b7817008abe7da0ca275e3ec11074ade0ff38bf57a959dafb2b3dbfcf432cbf8a4c04aee557e16495f280a7cf927503a0d8aeccf388ebeaeb517554d51ef427f4b5a4d0d94921ce2d6144d5bb6bc9151b8b468aaeda6f613380d9b5753fa492ee97af3b2f454e6a99f139eb5adfb6e5a5f0e51573c5466ee0ccba65e92b879346f7c495e4df0b38d63327dedea17b99ddcd8');
INSERT INTO public.sms_games VALUES ('2b204497915f9ff68e2bf90111f7cb875af419b8b5d1bb2f8e2320959376eaac', '\xa7269dbde9ed01000000aa864258ac4d8e4d0b82401884ffcaf25e4c586577b535850ee207784825f652ae873015c9d6d04e45ff3db18286b9cc3330cc136ee3d08ea72b78d08cc3a35680a1e9fa7a02af28bec86c8671c6685198218a922dc5ae541f220e7984184ea4a24bf68320ca05b2b02f155b489ced77be586928de67c728d570c274a9acffce5febbfbd280da582b2c450f54375999f51d7710cc20d620bca3c42669b647e74eeda7aba836711cef9c6e6367bbd0100', '\xa7269dbde9ed01000000aea2fb74ff4d8e4d0b82401884effe8ae5bd98b0caaea6a6d061f1033ca4215ecaf560a622d91adaa9e8bf2756d0309779068679c26d1cdab1bc820bcd383c6a01189aaeaf2770f3fc8bb46618678c16f909a228da52ec70f121d9611f201d475cd02533cf0bf6193230e3425f4898a43b96ad6414a6c93188651ce90a17c67fc74ce5b717c43e17501418aa7ea82ef333ead8b64a2c95ac33aabb84ccd6c8fce8dcb5f57407975a26d958d4a6d64b2aa5d31b00');
INSERT INTO public.sms_links VALUES ('2b204497915f9ff68e2bf90111f7cb875af419b8b5d1bb2f8e2320959376eaac', 'nyg4jg5tebe5pmvqqaxdvespa6');
INSERT INTO public.sms_replies VALUES ('2b204497915f9ff68e2bf90111f7cb875af419b8b5d1bb2f8e2320959376eaac', '3bbc62b78fbac9300983cfb2d9eccf584137acd087c1acd61b188ab103798330', 1799281560.479787, 'Your game so far: http://testserver/s/nyg4jg5tebe5pmvqqaxdvespa6');
INSERT INTO public.storage VALUES (1, 776);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT allowances_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.saves
    ADD CONSTRAINT saves_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sms_checkpoints
    ADD CONSTRAINT sms_checkpoints_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.sms_games
    ADD CONSTRAINT sms_games_pkey PRIMARY KEY (player);
ALTER TABLE ONLY public.sms_links
    ADD CONSTRAINT sms_links_pkey PRIMARY KEY (player, save_id);
ALTER TABLE ONLY public.sms_replies
    ADD CONSTRAINT sms_replies_pkey PRIMARY KEY (player, message);
ALTER TABLE ONLY public.storage
    ADD CONSTRAINT storage_pkey PRIMARY KEY (id);
CREATE INDEX ix_allowances_full_at ON public.allowances USING btree (full_at);
CREATE INDEX ix_sms_checkpoints_expires ON public.sms_checkpoints USING btree (expires);
CREATE INDEX ix_sms_replies_expires ON public.sms_replies USING btree (expires);
