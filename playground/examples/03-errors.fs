# Catch an error
#
# An error that a callback gets is thrown at the call, so `try` works.
# Try taking the `catch` away.
import fs from 'node:fs'

try
    console.log(fs.readFile('/notes/sunday.txt', 'utf8', %%))
catch error
    console.log('no note:', error.code)
finally
    console.log('done either way')
