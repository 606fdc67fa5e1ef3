# The realistic workloads. The other files here do the same work in other ways.
fs: require('node:fs')
{Transaction, statement, SLOTS}: require('../../benches/workloads/realistic/database.cjs')

export func checkout(id, %%)
    transaction: *Transaction()
    try
        basket: statement('baskets', {key: id}).run(transaction, %%)
        customer: statement('customers', {key: basket.id}).run(transaction, %%)
        if customer.id % 2 = 0
            customer := statement('customers', {key: id, isNew: true}).run(transaction, %%)
        order: statement('orders', {key: customer.id, basket: basket.id}).run(transaction, %%)
        payment: statement('payments', {key: order.id, amount: 12}).run(transaction, %%)
        statement('stock', {key: basket.id, change: -1}).run(transaction, %%)
        statement('orders', {key: order.id, payment: payment.id}).run(transaction, %%)
        return transaction.commit(%%) + payment.id
    catch error
        transaction.rollBack(%%)
        throw error

export func booking(id, %%)
    transaction: *Transaction()
    try
        rows: SLOTS |& statement('slots', {key: id + $, owner: id}).run(transaction, %%)
        return transaction.commit(%%) + rows[24].id
    catch error
        transaction.rollBack(%%)
        throw error

export func walk(folder, %%)
    entries: fs.readdir(folder, {withFileTypes: true}, %%)
    sizes: entries |&
        path: `${folder}/${$.name}`
        walk(path, %%) if $.isDirectory() else fs.readFile(path, %%).length
    return sizes.reduce((sum, size): sum + size, 0)

export func page(id, template, %%)
    session: statement('sessions', {key: id}).run(null, %%)
    [user, stats]: &[statement('users', {key: session.id}).run(null, %%), fs.stat(template, %%)]
    visit: statement('visits', {key: user.id}).run(null, %%)
    return JSON.stringify({user, visit: visit.id, size: stats.size})
