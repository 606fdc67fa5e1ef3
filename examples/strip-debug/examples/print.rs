//! `cargo run --example print | node`

fn main() {
    print!("{}", strip_debug_example::APP_JS);
}
