# Write a function that waits
#
# With `%%` among its parameters, a function takes a callback itself.
# A single `%` is a callback that gets no error, as a timer's does.
# Try leaving the `%%` out of the last line.

## Takes a moment, and then gives the dish.
func prepare(dish, %%)
    setTimeout(%, 300)
    return `hot ${dish}`

console.log(prepare('tea', %%), 'and', prepare('toast', %%))
