# Runs tasks from ./tasks.json, each after those it needs: node task-runner.js TASK...
#   {"build": {"run": "make"}, "test": {"needs": ["build"], "run": "make test"}}
childProcess: require('child_process')
fs: require('fs')

tasks: {}

func check(name, ...chain)
    ifnot tasks owns name
        throw Error(`there is no task "${name}"`)
    if chain.includes(name)
        throw Error('tasks need each other: ' + [...chain, name].join(' -> '))
    tasks[name].needs |: check($, ...chain, name)

func perform(name, %%)
    {needs, run}: tasks[name]
    needs |& await start($)
    if run
        console.log(`[${name}] ${run}`)
        child: childProcess.spawn(run, {shell: true, stdio: 'inherit'})
        child.once('close', %(status, signal))
        if status != 0
            throw Error(`task "${name}" failed with ${signal ?? 'status ' + status}`)

# A task runs once however many need it, so they share its promise.
started: *Map
func start(name)
    ifnot started.has(name)
        started.set(name, perform(name, undefined))
    return started.get(name)

try
    Object.assign(tasks, JSON.parse(fs.readFile('tasks.json', 'utf8', %%)))
    wanted: process.argv[2,]
    ifnot wanted.length
        throw Error('name a task: ' + Object.keys(tasks).join(', '))
    wanted |: check($)
    wanted |: await start($)
catch error
    console.error(error.message)
    process.exitCode: 1
