import pg from 'pg'

## The tables stand in `schema`, which is made if it is missing.
export func open(schema, %%)
    name: pg.escapeIdentifier(schema)
    pool: *pg.Pool({options: `-c search_path=${name}`})
    pool.on('error', (error): console.error(`lost an idle connection: ${error.message}`))
    try
        pool.query(`
            create schema if not exists ${name};
            create table if not exists notes (id serial primary key, text text not null);
            create table if not exists tags (
                note integer references notes on delete cascade,
                name text check (name <> ''),
                primary key (note, name)
            )`, %%)
    catch error
        pool.end(%%)
        throw error
    return pool

## Runs `work` with a connection. Unless that ends well, nothing of it is kept.
export func transaction(pool, work, %%)
    connecting: pool.connect()
    isCommitted: false
    try
        client: await connecting
        client.query('begin', %%)
        result: work(client, %%)
        client.query('commit', %%)
        isCommitted := true
        return result
    finally
        # A cancelled request may still get its connection, or have left a query running on it.
        # To destroy the connection is to roll back.
        connecting.then((client): client.release(!isCommitted), (): 0)
