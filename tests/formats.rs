//! `cjs`, `esm` and `iife`, with `import` and `export default`.

mod support;

use support::Project;

const LIBRARY: &str = "\
export func twice(n, %%)
    return n * 2
export class Box
export enum A, B
export default: 'the default'
export deep.er: 1
export let: 'reserved'
export changed: 'at first'
changed := 'afterwards'
setTimeout(%, 0)
export late: 'late'
";

const SHOW: &str =
    "console.log(await lib.twice(2), lib.Box.name, lib.B, lib.deep.er, lib.let, lib.changed)";
const SHOWN: &str = "4 Box 1 1 reserved at first\n";

#[test]
fn esm_exports_are_real_and_waited_for() {
    let user = format!(
        "import main, * as lib from './lib.mjs'; import {{ late }} from './lib.mjs';\n\
         console.log(main, late); {SHOW}; setTimeout(() => console.log(late), 20);"
    );
    let project = Project::new(&[("lib.fs", LIBRARY), ("user.mjs", &user)]);
    project.asyncify(&["lib.fs", "-o", "lib.mjs"]).ok();
    assert_eq!(project.node(&["user.mjs"]).ok(), format!("the default late\n{SHOWN}late\n"));
    assert_eq!(project.asyncify(&["lib.fs", "--format", "esm"]).ok(), project.read("lib.mjs"));
}

#[test]
fn cjs_exports_can_be_imported_by_name() {
    let project = Project::new(&[
        ("lib.fs", LIBRARY),
        ("user.mjs", &format!("import * as lib from './lib.cjs'; {SHOW}")),
    ]);
    project.asyncify(&["lib.fs", "-o", "lib.cjs"]).ok();
    assert_eq!(project.node(&["user.mjs"]).ok(), SHOWN);
}

#[test]
fn imports_mean_the_same_in_both_formats() {
    let main = "\
import fs from 'fs'
import {join, sep as slash, default as unused} from 'path'
import * as os from 'node:os'
import label, {late} from './lib.js'
import './effect.cjs'
include './parts/part.fs' as part
console.log(typeof fs.stat, join('a', 'b'), slash, typeof os.EOL, label, part.found, late)
setTimeout(%, 20)
console.log(late, require('./effect.cjs'),
    __filename.endsWith('main.js'), __dirname = process.cwd())
";
    let part = "import beside from './beside.cjs'\nimport {basename} from 'path'\n\
        export found: basename(beside)";
    for (format, package) in [("cjs", "{}"), ("esm", r#"{"type": "module"}"#)] {
        let project = Project::new(&[
            ("main.fs", main),
            ("lib.fs", LIBRARY),
            ("parts/part.fs", part),
            ("parts/beside.cjs", "module.exports = 'x/beside'"),
            ("effect.cjs", "console.log('effect'); module.exports = 5"),
            ("package.json", package),
        ]);
        project.asyncify(&["main.fs", "lib.fs", "-d", ".", "--format", format]).ok();
        // To the compiler `./lib.js` is JavaScript, so nothing stops CommonJS from reading early.
        let late = if format == "esm" { "late" } else { "undefined" };
        assert_eq!(
            project.node(&["main.js"]).ok(),
            format!("effect\nfunction a/b / string the default beside {late}\nlate 5 true true\n")
        );
        assert_eq!(project.read("main.js").contains("\nimport fs from 'fs';\n"), format == "esm");
    }
}

#[test]
fn an_import_is_read_only_and_at_the_top_level() {
    let project = Project::new(&[
        ("a.fs", "import fs from 'fs'\nfs := 1\nif fs\n    import os from 'os'\n"),
        ("b.fs", "import fs\n"),
    ]);
    project
        .asyncify(&["a.fs"])
        .fails(1, &["`fs` cannot be assigned", "`import` belongs at the top level"]);
    project.asyncify(&["b.fs"]).fails(1, &["import fs from 'fs'"]);
}

#[test]
fn iife_exports_go_to_the_global_object_or_the_export_point() {
    let in_page = "const page = {setTimeout}; require('vm').runInNewContext(require('fs').\
        readFileSync('out.js', 'utf8'), page);";
    let project = Project::new(&[("a.fs", "hidden: [1] |: $\nexport shown: hidden[0]\n")]);
    let globals = |flags: &[&str]| {
        project.asyncify(&[&["a.fs", "-o", "out.js"], flags].concat()).ok();
        project
            .node(&["-p", &format!("{in_page} JSON.stringify([page, require('./out.js')])")])
            .ok()
    };
    assert_eq!(globals(&["--format", "iife"]), "[{\"shown\":1},{}]\n");
    assert_eq!(globals(&["-p", "my.it's"]), "[{\"my\":{\"it's\":{\"shown\":1}}},{\"shown\":1}]\n");
}
