//! Prints the JavaScript that the build script made: `cargo run | node`.

fn main() {
    print!("{}", include_str!(concat!(env!("OUT_DIR"), "/app.js")));
}
