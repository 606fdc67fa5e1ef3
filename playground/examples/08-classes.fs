# Classes
#
# A method can wait, and `this` stays what it was.
class Counter
    ctor(start := 0)
        this.value: start

    func next(%%)
        setTimeout(%, 100)
        this.value += 1
        return this.value

class Doubler: Counter
    func next(%%)
        return super.next(%%) * 2

counter: Doubler(10)
console.log(counter.next(%%), counter.next(%%))
