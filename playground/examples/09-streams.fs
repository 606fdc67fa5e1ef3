# Streams
#
# A `func*` yields items, and may wait between them. `for await` takes one at a
# time, from such a generator or from a Node stream. Leaving closes the source.
func* rows()
    try
        for page range 1, Infinity
            setTimeout(%, 200)
            yield* [`row ${page}a`, `row ${page}b`]
    finally
        console.log('the source is closed')

for await index, row in rows()
    console.log(row)
    if index = 4
        break
