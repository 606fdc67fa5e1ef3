# A first program. It needs no module, so it runs anywhere.

# `%%` in the parameters: this function takes a Node-style callback.
func prepare(dish, %%)
    setTimeout(%, 100)
    if dish = 'coffee'
        throw Error('no coffee today')
    return dish.toUpperCase()

# `%%` in the arguments: wait here for that callback.
console.log('one at a time:', prepare('tea', %%))

dishes: ['toast', 'eggs', 'jam'] |& prepare($, %%)
console.log('side by side:', dishes.join(', '))

try
    prepare('coffee', %%)
catch error
    console.log('caught:', error.message)
