//! Compiles one file through the library, as a program with Rust's default allocator would.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = std::fs::read(std::env::args().nth(1).ok_or("name a source file")?)?;
    println!("{} bytes", asyncify::compile(source, &asyncify::Options::default())?.code.len());
    Ok(())
}
