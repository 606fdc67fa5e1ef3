import http from 'node:http'
import {pipeline} from 'node:stream'
import * as notes from './notes.fs'
import {Refusal, readJson, sendJson} from './requests.fs'

CHECK_VIOLATION: '23514'

func create(pool, request, %%)
    {text, tags := []}: readJson(request, %%) ?? {}
    ifnot typeof text = 'string' && Array.isArray(tags)
        throw Refusal(400, 'a note has a text, and may have a list of tags')
    try
        return notes.add(pool, {text, tags}, %%)
    catch error
        throw Refusal(400, 'a tag cannot be empty') if error.code = CHECK_VIOLATION else error

func* lines(pool)
    for await note in notes.all(pool)
        yield JSON.stringify(note) + '\n'

func route(pool, request, response, %%)
    [path, id]: /^\/notes(?:\/(\d{1,9}))?$/.exec(request.url) ?? []
    switch path && `${request.method} ${'one' if id else 'all'}`
        case 'POST all'
            return sendJson(response, 201, {id: create(pool, request, %%)})
        case 'GET all'
            return pipeline(lines(pool), response, %%)
        case 'GET one'
            note: notes.find(pool, id, %%)
            if note
                return sendJson(response, 200, note)
        case 'DELETE one'
            if notes.remove(pool, id, %%)
                return response.writeHead(204).end()
    throw Refusal(404, 'there is nothing here')

func fail(response, error)
    if response.headersSent
        response.destroy()
    elif error instanceof Refusal
        sendJson(response, error.status, {error: error.message})
    elif error.name = 'TimeoutError'
        sendJson(response, 503, {error: error.message})
    else
        console.error(error)
        sendJson(response, 500, {error: 'something went wrong'})

## Gives the server once it listens. A request may take `patience` milliseconds.
export func serve(pool, {port := 0, patience := 10_000}, %%)
    server: http.createServer((request, response):
        try
            route(pool, request, response, %%) within patience
        catch error
            fail(response, error)
    )
    server.listen(port, '127.0.0.1', %)
    return server

## Where a server listens.
export func originOf(server)
    return `http://127.0.0.1:${server.address().port}`
