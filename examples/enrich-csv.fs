# Asks a service about each row of a CSV file, and writes the rows with its answers, as they come:
#     node enrich-csv.js IN.csv OUT.csv URL [SECONDS]
# Memory does not grow with the file. After Ctrl-C or the deadline, OUT.csv holds only whole rows.
import fs from 'node:fs'
import {finished} from 'node:stream'

## The rows of CSV text that comes in pieces. A quoted field may hold commas and line ends.
func* rowsOf(pieces)
    row: ['']
    isQuoted: false
    last: '\n'
    for await piece in pieces
        for letter in piece
            if letter = '"'
                isQuoted := !isQuoted
                if isQuoted && last = '"'
                    row[row.length - 1] += letter
            elif isQuoted || !',\r\n'.includes(letter)
                row[row.length - 1] += letter
            elif letter = ','
                row.push('')
            elif last != '\r' && last != '\n'
                yield row
                row := ['']
            last := letter
    if last != '\r' && last != '\n'
        yield row

func lineOf(row)
    return (row |: `"${$.replaceAll('"', '""')}"`).join() + '\n'

func ask(url, row, %%)
    # `signal` aborts at this bound, and also when the whole job is stopped.
    within 5000 as signal
        response: await fetch(url, {method: 'POST', body: JSON.stringify(row), signal})
        answer: await response.text()
        ifnot response.ok
            throw Object.assign(Error(`${url} answered ${response.status}`), {
                status: response.status,
            })
        return answer

## Tries again after a slow answer, a server's error or a broken connection.
## The `catch` cannot hold up a job that is being stopped.
func askPatiently(url, row, %%)
    for pause in [50, 200, 1000]
        try
            return ask(url, row, %%)
        catch error
            ifnot error.name = 'TimeoutError' || error.status >= 500 || error.cause
                throw error
        setTimeout(%, pause)
    return ask(url, row, %%)

[source, target, url, seconds := Infinity]: process.argv.slice(2)
stop: *AbortController()
process.once('SIGINT', (): stop.abort(Error('interrupted')))

output: fs.createWriteStream(target)
output.on('error', (error): stop.abort(error))
count: 0
try
    within Number(seconds) * 1000, stop.signal
        rowsOf(fs.createReadStream(source, 'utf8')) limit 8 |&
            line: lineOf([...$, askPatiently(url, $, %%)])
            count += 1
            # To wait for the write is to hold the reader back while the disk is behind.
            output.write(line, %%)
catch error
    console.error(`stopped: ${error.message}`)
    process.exitCode: 1
finished(output.end(), %failure)
if failure
    process.exitCode: 1
else
    console.log(`rows written: ${count}`)
