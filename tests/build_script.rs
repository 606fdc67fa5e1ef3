//! `Build`, in a copy of the example crate that Cargo really builds.

mod support;

use std::fs;
use support::{Project, Ran};

fn copy_of_example(name: &str, sources: &[&str]) -> Project {
    let project = Project::new(&[]);
    let example = support::root().join("examples").join(name);
    for name in ["Cargo.toml", "build.rs", "src/lib.rs", "examples/print.rs"].iter().chain(sources)
    {
        let text = fs::read_to_string(example.join(name)).unwrap();
        project.write(name, text.replace("\"../..\"", &format!("{:?}", support::root())));
    }
    // The same versions as this crate's, which are then already downloaded.
    project.write("Cargo.lock", fs::read(support::root().join("Cargo.lock")).unwrap());
    project
}

fn cargo(project: &Project, arguments: &[&str]) -> Ran {
    let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/build-script");
    Ran::of(
        project.command(env!("CARGO"), arguments).arg("--offline").env("CARGO_TARGET_DIR", target),
        "",
    )
}

#[test]
fn the_example_crate_builds_follows_includes_and_reports() {
    let project = copy_of_example("build-script", &["js/app.fs", "js/greeting.fs"]);
    let run = || {
        project.write("out.js", cargo(&project, &["run", "--example=print"]).ok());
        project.node(&["out.js"]).ok()
    };
    assert_eq!(run(), "hello world\n");
    assert!(!cargo(&project, &["build"]).stderr.contains("Compiling"));

    project.write(
        "js/greeting.fs",
        "export func slowly(name, %%)\n    if name\n        name: 1\n    return 'changed'\n",
    );
    cargo(&project, &["build"]).fails(0, &["js/greeting.fs:3:9: warning[unread-shadow]"]);
    assert_eq!(run(), "changed\n");

    project.write("js/greeting.fs", "export slowly: oops\n");
    cargo(&project, &["build"])
        .fails(101, &["js/greeting.fs:1:16: error[undefined-name]", "1 | export slowly: oops"]);

    let tree = cargo(&project, &["tree", "--prefix=none"]).ok();
    for command_line_crate in ["clap", "owo-colors", "notify", "mimalloc", "rquickjs", "rustyline"]
    {
        assert!(!tree.lines().any(|line| line.starts_with(command_line_crate)), "{tree}");
    }
}

#[test]
fn a_script_that_goes_on_after_a_missing_include_runs_again_when_that_is_made() {
    let project = copy_of_example("build-script", &[]);
    // Crates of one name would take each other's results from the shared target folder.
    let manifest = project.read("Cargo.toml").replacen("name = \"", "name = \"missing-", 1);
    project.write("Cargo.toml", manifest);
    project.write("js/app.fs", "include './later/part.fs' as part");
    project.write("src/lib.rs", "");
    let script =
        r#"fn main() { _ = asyncify::Build::new().file("js/app.fs").out_dir(".").run(); }"#;
    project.write("build.rs", script);
    cargo(&project, &["build"]).ok();
    project.write("js/later/part.fs", "export word: 'found'");
    cargo(&project, &["build"]).ok();
    assert!(project.read("app.js").contains("found"));
}

#[test]
fn the_visitor_example_strips_debug_calls() {
    let project = copy_of_example("strip-debug", &["js/app.fs"]);
    project.write("out.js", cargo(&project, &["run", "--example=print"]).ok());
    assert!(!project.read("out.js").contains("debug"));
    assert_eq!(project.node(&["out.js"]).ok(), "3\n");
}

#[test]
fn a_build_takes_folders_and_options_and_writes_only_changes() {
    let project = Project::new(&[
        ("js/a.fs", "export n: __debug__"),
        ("js/deep/b.fs", "0"),
        ("js/draft.fs", "oops"),
    ]);
    let options = asyncify::Options { debug: 7, ..Default::default() };
    let build = asyncify::Build::new()
        .folder(project.path("js"))
        .exclude("draft*")
        .out_dir(project.path("out"))
        .options(options);
    assert_eq!(build.run().unwrap(), [project.path("out/a.js"), project.path("out/deep/b.js")]);
    assert!(project.read("out/a.js").contains("n = 7"));

    let long_ago = std::time::UNIX_EPOCH;
    fs::File::options()
        .write(true)
        .open(project.path("out/a.js"))
        .unwrap()
        .set_modified(long_ago)
        .unwrap();
    project.write("js/deep/b.fs", "console.log('new')");
    assert!(build.verify().unwrap_err().to_string().contains("\n+console.log('new');\n"));
    build.run().unwrap();
    build.verify().unwrap();
    assert_eq!(project.path("out/a.js").metadata().unwrap().modified().unwrap(), long_ago);
}
