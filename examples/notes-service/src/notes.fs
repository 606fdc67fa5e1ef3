import {transaction} from './database.fs'

PAGE: 100
SELECT: 'select id, text, array(select name from tags where note = id order by name) as tags from notes'

export func add(pool, {text, tags}, %%)
    return transaction(pool, (client, %%):
        [{id}]: client.query('insert into notes (text) values ($1) returning id', [text], %%).rows
        for tag in *Set(tags)
            client.query('insert into tags values ($1, $2)', [id, tag], %%)
        return id
    , %%)

export func find(pool, id, %%)
    return pool.query(`${SELECT} where id = $1`, [id], %%).rows[0]

## Gives whether there was such a note.
export func remove(pool, id, %%)
    return pool.query('delete from notes where id = $1', [id], %%).rowCount > 0

## Every note, read a page at a time.
export func* all(pool)
    last: 0
    while true
        {rows}: pool.query(`${SELECT} where id > $1 order by id limit ${PAGE}`, [last], %%)
        yield* rows
        if rows.length < PAGE
            return
        last := rows.at(-1).id
