# `|?` filters and `|:` maps. `$` is the item, and `$k` its key.
prices: {tea: 3, cake: 5, soup: 7}
console.log(prices |: `${$k} costs ${$}`)
console.log(prices |? $ > 4 |: $ * 2)

# `|&` maps side by side, here at most two at a time.
delays: [300, 100, 200] limit 2 |&
    setTimeout(%, $)
    console.log('waited', $)
    $ / 1000
console.log(delays)
