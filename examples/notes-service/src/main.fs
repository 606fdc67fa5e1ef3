import {open} from './database.fs'
import {originOf, serve} from './server.fs'

pool: open(process.env.SCHEMA ?? 'notes', %%)
server: serve(pool, {port: Number(process.env.PORT ?? 8080)}, %%)
console.log(`listening on ${originOf(server)}/notes`)

process.once('SIGTERM', %)
server.close(%%)
pool.end(%%)
