# Wait in a loop
#
# `break`, `continue` and `return` work as they always do.
calls: 0

## A callback API that fails twice before it works.
func flaky(done)
    calls += 1
    setTimeout((): done(Error('busy') if calls < 3 else null, 'the answer'), 200)

func retry(times, %%)
    for attempt range times
        try
            return flaky(%%)
        catch error
            console.log(`attempt ${attempt + 1}: ${error.message}`)
    throw Error('gave up')

console.log(retry(5, %%))
