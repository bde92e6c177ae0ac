-- Version 1 of the cluster's schema. A released version is never edited: add the next file, and
-- its line in schema.rs. Columns of type bytea hold MessagePack.

CREATE TABLE modgrove.version (version integer NOT NULL);
INSERT INTO modgrove.version VALUES (0);

-- A running server holds the advisory lock (1296520790, id).
CREATE TABLE modgrove.servers (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    players integer NOT NULL DEFAULT 0,
    seen timestamptz NOT NULL DEFAULT now(),
    -- The run that last had the name, unless it stopped in order.
    run text,
    -- Its save, and the number of that save's last write. They show that a save was restored.
    save text,
    position bigint NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX ON modgrove.servers (lower(name COLLATE "C"));

-- One row for each start of a server: its writes up to `applied` are never applied again.
CREATE TABLE modgrove.runs (
    run text PRIMARY KEY,
    applied bigint NOT NULL DEFAULT 0,
    seen timestamptz NOT NULL DEFAULT now()
);

-- The mods' values: a number, or any other data.
CREATE TABLE modgrove.entries (
    mod text COLLATE "C",
    key text COLLATE "C",
    number double precision,
    data bytea,
    PRIMARY KEY (mod, key)
);
CREATE INDEX ON modgrove.entries (mod, number DESC, key) WHERE number IS NOT NULL;

CREATE SEQUENCE modgrove.ids;

-- Messages and results, until their handler has run and its server has saved.
CREATE TABLE modgrove.letters (
    id bigint PRIMARY KEY DEFAULT nextval('modgrove.ids'),
    -- In lower case.
    recipient text NOT NULL,
    sender text NOT NULL,
    mod text NOT NULL,
    handler text NOT NULL,
    data bytea,
    -- A write's result.
    number double precision,
    value bytea,
    error text,
    is_broadcast boolean NOT NULL DEFAULT false,
    sent timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON modgrove.letters (recipient, id);

-- Bans, ranks and the hashes of players' tokens. A deletion stays as a row without a value.
CREATE TABLE modgrove.shared (
    key text PRIMARY KEY,
    value bytea,
    -- Seconds since 1970.
    ends double precision,
    version bigint NOT NULL UNIQUE DEFAULT nextval('modgrove.ids')
);

-- A mod's rows add up to the bytes of its values and waiting letters. Each change is a row of its
-- own, since updating one row a thousand times in a transaction takes quadratic time.
CREATE TABLE modgrove.usage (mod text COLLATE "C" NOT NULL, bytes bigint NOT NULL);
-- It has no key, and under logical replication its rows could otherwise not be deleted.
ALTER TABLE modgrove.usage REPLICA IDENTITY FULL;

-- A row counts for 100 bytes besides what its mod has put in it.
CREATE FUNCTION modgrove.size(e modgrove.entries) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
    SELECT 100 + octet_length(e.key) + coalesce(octet_length(e.data), 0)
$$;
CREATE FUNCTION modgrove.size(l modgrove.letters) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
    SELECT 100 + octet_length(l.handler)
        + coalesce(octet_length(l.data), 0) + coalesce(octet_length(l.value), 0)
$$;

-- A trigger, so that rows which an operator deletes by hand are counted too.
CREATE FUNCTION modgrove.count_bytes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO modgrove.usage VALUES (OLD.mod, -modgrove.size(OLD));
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO modgrove.usage VALUES (NEW.mod, modgrove.size(NEW));
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER count_rows AFTER INSERT OR DELETE ON modgrove.letters
    FOR EACH ROW EXECUTE FUNCTION modgrove.count_bytes();
CREATE TRIGGER count_rows AFTER INSERT OR DELETE ON modgrove.entries
    FOR EACH ROW EXECUTE FUNCTION modgrove.count_bytes();
CREATE TRIGGER count_changes AFTER UPDATE ON modgrove.entries
    FOR EACH ROW WHEN (OLD.mod <> NEW.mod OR modgrove.size(OLD) <> modgrove.size(NEW))
    EXECUTE FUNCTION modgrove.count_bytes();

-- Applies those of one run's writes that are new, in one transaction. The arrays are the columns
-- of the writes. It returns false, and applies nothing, for a run that has been forgotten.
CREATE FUNCTION modgrove.apply(
    server integer, the_run text, is_old boolean,
    numbers bigint[], kinds text[], mods text[], keys text[],
    amounts double precision[], limits double precision[], bodies bytea[],
    handlers text[], payloads bytea[]
) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    last_number bigint := numbers[cardinality(numbers)];
    me text;
    done bigint;
    w record;
    held double precision;
    held_data bytea;
    failure text;
BEGIN
    -- One writer at a time, so ids are in the order of commits, and nothing can deadlock.
    PERFORM pg_advisory_xact_lock(1296520790, 0);
    UPDATE modgrove.servers SET position = greatest(position, last_number)
        WHERE id = server RETURNING name INTO STRICT me;
    SELECT applied INTO done FROM modgrove.runs WHERE run = the_run;
    IF done IS NULL AND is_old THEN
        RETURN false;
    END IF;
    INSERT INTO modgrove.runs AS r (run, applied) VALUES (the_run, last_number)
        ON CONFLICT (run) DO UPDATE SET applied = greatest(r.applied, last_number), seen = now();

    FOR w IN
        SELECT *
        FROM unnest(numbers, kinds, mods, keys, amounts, limits, bodies, handlers, payloads)
            AS u (number, kind, mod, key, amount, bound, body, handler, payload)
        WHERE u.number > coalesce(done, 0) ORDER BY u.number
    LOOP
        IF w.kind = 'handled' THEN
            DELETE FROM modgrove.letters WHERE id = w.key::bigint;

        ELSIF w.kind = 'send' AND w.key = '*' THEN
            INSERT INTO modgrove.letters (recipient, sender, mod, handler, data, is_broadcast)
                SELECT lower(name COLLATE "C"), me, w.mod, w.handler, w.payload, true
                FROM modgrove.servers WHERE id <> server AND seen > now() - interval '30 days';
            PERFORM pg_notify('modgrove', '');

        ELSIF w.kind = 'send' THEN
            INSERT INTO modgrove.letters (recipient, sender, mod, handler, data)
                VALUES (w.key, me, w.mod, w.handler, w.payload);
            PERFORM pg_notify('modgrove_' || id, '')
                FROM modgrove.servers WHERE lower(name COLLATE "C") = w.key;

        ELSIF w.kind IN ('add', 'set') THEN
            failure := NULL;
            IF w.kind = 'set' THEN
                held := w.amount;
                held_data := w.body;
            ELSE
                SELECT number, data INTO held, held_data
                    FROM modgrove.entries WHERE mod = w.mod AND key = w.key;
                IF held IS NULL AND held_data IS NOT NULL THEN
                    failure := 'not_a_number';
                ELSE
                    held := coalesce(held, 0);
                    IF held + w.amount < w.bound THEN
                        failure := 'below_min';
                    ELSIF abs(held + w.amount) > 9007199254740991 THEN
                        failure := 'too_large';
                    ELSE
                        held := held + w.amount;
                    END IF;
                END IF;
            END IF;
            IF held IS NULL AND held_data IS NULL THEN
                DELETE FROM modgrove.entries WHERE mod = w.mod AND key = w.key;
            ELSIF failure IS NULL THEN
                INSERT INTO modgrove.entries VALUES (w.mod, w.key, held, held_data)
                    ON CONFLICT (mod, key) DO UPDATE SET number = held, data = held_data;
            END IF;
            IF w.handler IS NOT NULL THEN
                INSERT INTO modgrove.letters
                    (recipient, sender, mod, handler, data, number, value, error)
                VALUES (
                    lower(me COLLATE "C"), me, w.mod, w.handler, w.payload, held, held_data, failure
                );
            END IF;

        ELSE
            -- 'replace' always wins, 'claim' wins over a deletion, and 'offer' only fills a gap.
            -- The loser gets a new version too, so that its server hears of the winner.
            INSERT INTO modgrove.shared AS s (key, value, ends) VALUES (w.key, w.body, w.bound)
                ON CONFLICT (key) DO UPDATE SET version = excluded.version;
            UPDATE modgrove.shared SET value = w.body, ends = w.bound
                WHERE key = w.key AND (w.kind = 'replace' OR w.kind = 'claim' AND value IS NULL);
            PERFORM pg_notify('modgrove', '');
        END IF;
    END LOOP;

    -- Leaves one row for each mod.
    WITH changes AS (DELETE FROM modgrove.usage RETURNING *)
        INSERT INTO modgrove.usage
        SELECT mod, sum(bytes) FROM changes GROUP BY mod HAVING sum(bytes) <> 0;
    RETURN true;
END $$;

-- Deletes old rows, and returns how many broadcasts went undelivered. Results, and messages to
-- one server, wait for ever.
CREATE FUNCTION modgrove.clean() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    expired bigint;
BEGIN
    -- It is a writer too.
    PERFORM pg_advisory_xact_lock(1296520790, 0);
    DELETE FROM modgrove.letters WHERE is_broadcast AND sent < now() - interval '30 days';
    GET DIAGNOSTICS expired = ROW_COUNT;
    DELETE FROM modgrove.servers WHERE seen < now() - interval '30 days';
    DELETE FROM modgrove.runs r WHERE seen < now() - interval '400 days'
        AND NOT EXISTS (SELECT FROM modgrove.servers s WHERE s.run = r.run);
    DELETE FROM modgrove.shared WHERE ends < extract(epoch FROM now() - interval '400 days');
    RETURN expired;
END $$;
