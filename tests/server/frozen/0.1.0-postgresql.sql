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
CREATE TABLE public.storage (
    id integer NOT NULL,
    used_bytes bigint NOT NULL
);
INSERT INTO public.alembic_version VALUES ('saves');
INSERT INTO public.allowances VALUES ('00000000000000000000000000000000', 1798675708.6379485);
INSERT INTO public.saves VALUES ('hcrv4dr46ar4sypdujprblydil', '\xa7269dbde9ed01000000aea2fb74ff4d8e4d0b82401884effe8ae5bd98b0caaea6a6d061f1033ca4215ecaf560a622d91adaa9e8bf2756d0309779068679c26d1cdab1bc820bcd383c6a01189aaeaf2770f3fc8bb46618678c16f909a228da52ec70f121d9611f201d475cd02533cf0bf6193230e3425f4898a43b96ad6414a6c93188651ce90a17c67fc74ce5b717c43e17501418aa7ea82ef333ead8b64a2c95ac33aabb84ccd6c8fce8dcb5f57407975a26d958d4a6d64b2aa5d31b00', '2026-12-31 00:08:27.628603+00');
INSERT INTO public.storage VALUES (1, 390);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT allowances_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.saves
    ADD CONSTRAINT saves_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.storage
    ADD CONSTRAINT storage_pkey PRIMARY KEY (id);
CREATE INDEX ix_allowances_full_at ON public.allowances USING btree (full_at);
