import {open} from './database.fs'
import {serve} from './server.fs'

pool: open(process.env.SCHEMA ?? 'notes', %%)
server: serve(pool, {port: Number(process.env.PORT ?? 8080)}, %%)
console.log(`listening on http://127.0.0.1:${server.address().port}/notes`)

process.once('SIGTERM', %)
server.close(%%)
pool.end(%%)
