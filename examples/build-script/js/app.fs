include './greeting.fs' as greeting
console.log(greeting.slowly('world', %%))
