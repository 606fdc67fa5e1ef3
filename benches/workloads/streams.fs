# Each takes the sources of `sources.cjs` and a number of items, and gives a checksum.

export func objectStream(sources, count, %%)
    sum: 0
    for await row in sources.rows(count)
        sum := (sum + row.id) | 0
    return sum

export func pagedStream(sources, count, %%)
    sum: 0
    for await row in sources.pagedRows(count)
        sum := (sum + row.id) | 0
    return sum

func* paged(sources, count)
    for first range 0, count, 100
        for row in sources.page(first, %%)
            yield row

export func pagingGenerator(sources, count, %%)
    sum: 0
    for await row in paged(sources, count)
        sum := (sum + row.id) | 0
    return sum

func* fetched(sources, count)
    for id range count
        yield sources.get(id, %%)

export func waitingGenerator(sources, count, %%)
    sums: Array(100).fill(0) |&
        sum: 0
        for await value in fetched(sources, count / 100)
            sum := (sum + value) | 0
        sum
    return sums[0]

export func foreignIterator(sources, count, %%)
    sum: 0
    for await id in sources.promisedIds(count)
        sum := (sum + id) | 0
    return sum

export func overlapping(sources, count, %%)
    sum: 0
    sources.rows(count) limit 8 |&
        value: sources.get($.id, %%)
        sum := (sum + value) | 0
    return sum

func* multiples(count, factor)
    for i range count
        if i % factor = 0
            yield i

export func plainGenerator(sources, count, %%)
    sum: 0
    for i in multiples(count * 2, 2)
        sum := (sum + i) | 0
    return sum

export func shortGenerators(sources, count, %%)
    sum: 0
    for round range count / 5
        for i in multiples(10, 2)
            sum := (sum + i) | 0
    return sum

func* leaves(depth)
    if depth = 0
        yield 1
    else
        yield* leaves(depth - 1)
        yield* leaves(depth - 1)

export func delegation(sources, count, %%)
    sum: 0
    for round range count / 32
        for leaf in leaves(5)
            sum += leaf
    return sum
