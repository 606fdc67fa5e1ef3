//! The library's face.

use asyncify::{Options, compile};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

fn with_files(files: &[(&str, &str)]) -> Options {
    let files: HashMap<PathBuf, String> =
        files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    Options { path: "app/main.fs".into(), loader: Some(Arc::new(files)), ..Options::default() }
}

#[test]
fn includes_come_through_the_loader() {
    let options = with_files(&[
        ("app/a.fs", "include '../lib/b.fs' as b"),
        ("lib/b.fs", "export mark: 'from b'"),
    ]);
    let output = compile("include './a.fs' as a\ninclude '../lib/./b.fs' as b", &options).unwrap();
    assert_eq!(output.code.matches("from b").count(), 1);
    assert_eq!(output.files, ["app/main.fs", "app/a.fs", "lib/b.fs"].map(PathBuf::from));
}

#[test]
fn without_a_loader_nothing_is_read() {
    let error = compile("include './Cargo.toml' as a", &Options::default()).unwrap_err();
    assert_eq!(error.diagnostics[0].code, "missing-include");
}

#[test]
fn an_error_names_the_included_file() {
    let error =
        compile("include './a.fs' as a", &with_files(&[("app/a.fs", "\n  oops()")])).unwrap_err();
    assert_eq!(
        error.diagnostics[0].short(),
        "app/a.fs:2:3: error[undefined-name]: `oops` is not defined"
    );
    assert!(error.to_string().contains("    2 |   oops()\n      |   ^^^^ unknown name"), "{error}");
}

#[test]
fn warnings_come_with_the_code() {
    let output = compile("process.on('exit', %)", &Options::default()).unwrap();
    assert_eq!(
        output.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(),
        ["resumes-once"]
    );
}

#[test]
fn a_visitor_enters_and_exits_each_node_with_its_parent() {
    use asyncify::visit::{Node, Parent, Visitor, walk};
    struct Trace(Vec<String>);
    impl Visitor for Trace {
        fn enter(&mut self, node: Node<'_>, parent: Option<Parent>) {
            let parent = parent
                .map(|parent| format!("{:?}.{}=", parent.kind, parent.role))
                .unwrap_or_default();
            self.0.push(format!("{parent}{:?}(", node.kind()));
        }

        fn exit(&mut self, _: Node<'_>, _: Option<Parent>) {
            self.0.push(")".into());
        }
    }
    let mut tree = asyncify::parse("f(1)", &Options::default()).unwrap();
    let mut trace = Trace(Vec::new());
    walk(&mut tree.program, &mut trace);
    assert_eq!(
        trace.0.concat(),
        "Block(Block.statement=Expression(Expression.value=Call(Call.callee=Name()Call.\
         argument=Literal())))"
    );
}

#[test]
fn a_rewritten_tree_is_checked_again() {
    let mut tree = asyncify::parse("a: 1\nconsole.log(a)", &Options::default()).unwrap();
    tree.program.statements.remove(0);
    let error = asyncify::compile_tree(tree, &Options::default()).unwrap_err();
    assert_eq!((error.diagnostics[0].code, error.diagnostics[0].line), ("undefined-name", 2));
}

#[test]
fn the_top_level_of_an_included_file_cannot_wait() {
    let error =
        compile("include './a.fs' as a", &with_files(&[("app/a.fs", "func fine()\n  %\n%")]))
            .unwrap_err();
    assert_eq!(
        error.diagnostics.iter().map(|found| (found.code, found.line)).collect::<Vec<_>>(),
        [("wait-in-include", 3)]
    );
}
