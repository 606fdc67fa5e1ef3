import assert from 'node:assert/strict'
import test from 'node:test'
import {open} from './database.fs'
import {add} from './notes.fs'
import {originOf, serve} from './server.fs'

## Runs `check` with a service of its own.
func withService(patience, check, %%)
    schema: `test_${process.pid}`
    pool: open(schema, %%)
    server: serve(pool, {patience}, %%)
    func ask(method, path, body := undefined, %%)
        url: `${originOf(server)}${path}`
        response: await fetch(url, {method, body: JSON.stringify(body)})
        return `${response.status} ${await response.text()}`.trim()
    try
        check({ask, pool}, %%)
    finally
        server.close().closeAllConnections()
        pool.query(`drop schema ${schema} cascade`, %%)
        pool.end(%%)

func serviceTest(name, check, patience := 10_000)
    test(name, (context, %%): withService(patience, check, %%))

serviceTest('a note is stored, found and removed', ({ask}, %%):
    assert.equal(ask('POST', '/notes', {text: 'é', tags: ['b', 'a', 'b']}, %%), '201 {"id":1}')
    assert.equal(ask('GET', '/notes/1', %%), '200 {"id":1,"text":"é","tags":["a","b"]}')
    assert.equal(ask('DELETE', '/notes/1', %%), '204')
    assert.match(ask('GET', '/notes/1', %%), /^404/)
)

serviceTest('a bad note leaves nothing behind', ({ask}, %%):
    assert.match(ask('POST', '/notes', {text: 'a', tags: ['fine', '']}, %%), /^400 .*empty/)
    assert.match(ask('POST', '/notes', null, %%), /^400/)
    assert.equal(ask('GET', '/notes', %%), '200')
)

serviceTest('the list goes on past a page', ({ask, pool}, %%):
    Array(250).fill('') limit 8 |& add(pool, {text: $, tags: []}, %%)
    ids: ask('GET', '/notes', %%).slice('200 '.length).split('\n') |: JSON.parse($).id
    assert.deepEqual(ids, Array(250).fill(0) |: $i + 1)
)

serviceTest('a request that takes too long is rolled back', ({ask, pool}, %%):
    blocker: pool.connect(%%)
    blocker.query('begin; lock tags', %%)
    assert.match(ask('POST', '/notes', {text: 'late', tags: ['a']}, %%), /^503/)
    blocker.query('rollback', %%)
    blocker.release()
    assert.equal(pool.query('select from notes', %%).rowCount, 0)
, 300)
