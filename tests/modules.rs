//! A program of several files means the same however it is run.

mod support;

use support::Project;

/// Runs `src/main.fs` on each engine, and from a folder of each format.
fn prints_everywhere(files: &[(&str, &str)], wanted: &str) {
    let project = Project::new(files);
    project.on_each_engine(&["run", "src/main.fs"], "", |ran| assert_eq!(ran.ok(), wanted));
    for extension in ["js", "cjs", "mjs"] {
        project.asyncify(&["src", "-d", "dist", "--out-extension", extension]).ok();
        assert_eq!(project.node(&[&format!("dist/main.{extension}")]).ok(), wanted, "{extension}");
    }
}

#[test]
fn every_form_of_import_gives_the_same_values() {
    let main = "import first, {load, rows} from './deep/all.fs'
import * as lib from './lib.fs'
include './deep/part.fs' as part
func* again()
    yield* rows()
name: 'lib'
console.log(first, load(1, %%), Object.keys(lib).sort().join(), lib.default, part.loaded)
lib.change()
console.log(first, (await import('./lib.fs')).default, (await import(`./${name}.fs`)).load = load)
for await row in again()
    console.log(row)
";
    let lib = "export default: 'one'
export func change()
    export default: 'two'
export func load(n, %%)
    setTimeout(%, 1)
    return n + 1
export func* rows()
    yield load(5, %%)
";
    prints_everywhere(
        &[
            ("src/main.fs", main),
            ("src/lib.fs", lib),
            ("src/deep/all.fs", "export {default, load, rows} from '../lib.fs'"),
            ("src/deep/part.fs", "import {load} from '../lib.fs'\nexport loaded: typeof load"),
        ],
        "one 2 change,default,load,rows one function\ntwo two true\n6\n",
    );
}

#[test]
fn a_cycle_finds_the_functions_of_both_sides() {
    let even = "export {sep} from './sep.fs'
import {isOdd} from './odd.fs'
console.log('even')
export func isEven(n)
    return n = 0 || isOdd(n - 1)
";
    let odd = "import {isEven} from './even.fs'
console.log('odd', isEven(4))
export func isOdd(n)
    return n != 0 && isEven(n - 1)
";
    let main = "import {isEven} from './even.fs'\nconsole.log(isEven(7))";
    prints_everywhere(
        &[
            ("src/main.fs", main),
            ("src/even.fs", even),
            ("src/odd.fs", odd),
            ("src/sep.fs", "export sep: '/'"),
        ],
        "odd true\neven\nfalse\n",
    );
}

#[test]
fn the_default_of_a_whole_javascript_module_is_the_same_in_each_format() {
    let main = "import * as all from './plain.cjs'\nimport one from './plain.cjs'
console.log(all.default = one, all.n, one.n)";
    let project = Project::new(&[("main.fs", main), ("plain.cjs", "exports.n = 1;")]);
    for output in ["main.cjs", "main.mjs"] {
        project.asyncify(&["main.fs", "-o", output]).ok();
        assert_eq!(project.node(&[output]).ok(), "true 1 1\n");
    }
}

const LATE: &str = "export early: 1
setTimeout(%, 5)
if false
    export skipped: 2
export late: 3
export func hoisted()
    return 4
while true
    setTimeout(%, 1000)
";

#[test]
fn importers_of_an_es_module_wait_for_its_exports() {
    let main = "import {late, skipped} from './all.fs'\nconsole.log(late, skipped)\nprocess.exit()";
    let project = Project::new(&[
        ("package.json", "\u{feff}{\"type\": \"module\"}"),
        ("src/main.fs", main),
        ("src/all.fs", "export {late, skipped} from './late.fs'"),
        ("src/late.fs", LATE),
    ]);
    project.asyncify(&["check", "src"]).ok();
    project.asyncify(&["src", "-d", "dist"]).ok();
    assert_eq!(project.node(&["dist/main.js"]).ok(), "3 undefined\n");
    project.asyncify(&["run", "src/main.fs"]).fails(1, &["late-export", "--format esm"]);
}

#[test]
fn the_nearest_package_decides_the_format_unless_a_flag_does() {
    let project = Project::new(&[
        ("package.json", "{\"type\": \"module\"}"),
        ("old/package.json", "{}"),
        ("a.fs", "export a: 1"),
    ]);
    let is_module = |output: &str, flags: &[&str]| {
        project.asyncify(&[&["a.fs", "-o", output], flags].concat()).ok();
        project.read(output).contains("export {")
    };
    assert!(is_module("deep/er/a.js", &[]));
    assert!(is_module("old/a.mjs", &[]));
    assert!(!is_module("old/a.js", &[]));
    assert!(!is_module("a.cjs", &[]));
    assert!(!is_module("node_modules/a.js", &[]));
    assert!(!is_module("a.js", &["--format", "cjs"]));
}

#[test]
fn uses_of_another_file_are_checked() {
    let lib =
        "export func load(name, %%)\n    return name\nexport func* rows()\n    yield load(1, %%)";
    let project = Project::new(&[
        ("lib.fs", lib),
        ("late.fs", LATE),
        ("sort.fs", "export func sort(xs, by := same, %%)\nfunc same(x)"),
        ("open.fs", "exports.hidden: 1"),
        ("shader.fs", "void main() {}"),
        ("loop.fs", "export {a} from './loop.fs'"),
    ]);
    for (source, code) in [
        ("import './absent.fs'", "missing-module"),
        ("import {lod} from './lib.fs'", "missing-export"),
        ("import lib from './lib.fs'", "missing-export"),
        ("export {lod} from './lib.fs'", "missing-export"),
        ("import * as m from './lib.fs'\nm.lod", "missing-export"),
        ("func f()\n    m.lod\ninclude './lib.fs' as m", "missing-export"),
        ("include './lib.fs' as m\n{lod}: m", "missing-export"),
        ("import {load} from './lib.fs'\nload(1)", "missing-callback"),
        ("import * as m from './lib.fs'\nm.load(%%, 1)", "missing-callback"),
        ("if true\n    include './lib.fs' as m\n    m.load(1)", "missing-callback"),
        ("include './lib.fs' as m\n{load: f}: m\nf(1)", "missing-callback"),
        ("import {sort} from './sort.fs'\nsort([], %%)", "missing-callback"),
        ("import {rows} from './lib.fs'\nrows() |: $", "needs-for-await"),
        ("import {late} from './late.fs'", "late-export"),
        ("import * as m from './late.fs'\nm.late", "late-export"),
        ("import * as m from './late.fs'\nconsole.log(m)", "late-export"),
        ("import('./late.fs')", "late-export"),
    ] {
        project.write("main.fs", source);
        project.asyncify(&["main.fs"]).fails(1, &[code]);
    }
    for source in [
        "import {load} from './lib.fs'\nawait load(1)",
        "import {sort} from './sort.fs'\nsort([], undefined, %%)",
        "import {early, hoisted} from './late.fs'",
        "import * as m from './late.fs'\nm.early",
        "import {hidden} from './open.fs'",
        "import shader from './shader.fs'",
        "import {a} from './loop.fs'",
        "include './lib.fs' as m\nm.extra: 1\nconsole.log(m.extra)",
    ] {
        project.write("main.fs", source);
        project.asyncify(&["main.fs"]).ok();
    }
}

#[test]
fn the_prompt_imports_source_files() {
    let project = Project::new(&[("lib.fs", "export default: 1\nexport two: 2")]);
    project.on_each_engine(&["repl"], "import one, {two} from './lib.fs'\none + two\n", |ran| {
        assert_eq!(ran.ok(), "3\n");
    });
}
