# Wait side by side
#
# The passes of `|&` overlap, and the results keep their order.
# Try a limit of 1, and of 3.
seconds: [600, 200, 100] limit 2 |&
    setTimeout(%, $)
    console.log('waited', $)
    $ / 1000
console.log(seconds)
