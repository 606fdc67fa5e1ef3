//! `cargo run --example print | node`

fn main() {
    print!("{}", build_script_example::APP_JS);
}
