# The workloads in the dialect. await.cjs and callbacks.cjs do the same work.
{ask, now}: require('../../benches/workloads/service.cjs')

export func transaction(id, %%)
    user: ask(id, %%)
    account: ask(user + 1, %%)
    balance: ask(account + 2, %%)
    if balance % 2 = 0
        balance += ask(balance, %%)
    else
        balance -= ask(1, %%)
    try
        lock: ask(account, %%)
        entry: ask(lock + balance, %%)
        balance += ask(entry, %%)
    catch error
        balance := 0
    return ask(balance, %%)

export func loop(id, %%)
    total: 0
    for i range 50
        total += ask(id + i, %%)
    return total

func fibonacci(n, %%)
    if n < 2
        return now(n, %%)
    return fibonacci(n - 1, %%) + fibonacci(n - 2, %%)

export func recursion(id, %%)
    return ask(id, %%) + fibonacci(7, %%)

OFFSETS: Array.from({length: 25}, (_, index): index)

export func fanOut(id, %%)
    answers: OFFSETS |& ask(id + $, %%)
    return answers[0] + answers[24]

export func map(numbers)
    return numbers |: $ * 2

export func filter(numbers)
    return numbers |? $ % 3 = 0

export func chain(numbers)
    return numbers |? $ % 3 = 0 |: $ * 2
