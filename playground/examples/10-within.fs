# Cancel what takes too long
#
# When the time is up, the innermost wait throws, however deep it is, and each
# `finally` runs. `poll` needs no parameter for that. Try a longer time.
func poll(%%)
    try
        for round range 1, 6
            setTimeout(%, 200)
            console.log('round', round)
        return 'ready'
    finally
        console.log('cleaned up')

try
    console.log(poll(%%) within 500)
catch error
    console.log(error.message)
