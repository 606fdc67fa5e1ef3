func total(prices)
    console.debug('adding', prices)
    return prices.reduce((sum, price): sum + price, 0)

[[1, 2], [3]] |: console.debug($)
console.log(total([1, 2]))
